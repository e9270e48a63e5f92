package jmpi.internal.collective;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Step;

/**
 * Combines a message with another operand. A long message is combined as it arrives, straight out
 * of the transport's buffer. A word is received like any other and combined afterwards, so that no
 * operator lies on a short message's path.
 */
final class Combination extends Payload {
  /** What the message is received into. */
  final Payload target;

  final boolean isDeferred;

  private final Execution execution;
  private final Reducer reducer;
  private final Instruction.Place other;
  private final Instruction.Place into;
  private final boolean incomingIsLeft;

  Combination(Step.ReceiveReduce step, Execution execution, Reducer reducer) {
    this.execution = execution;
    this.reducer = reducer;
    other = new Instruction.Place(step.other());
    into = new Instruction.Place(step.into());
    incomingIsLeft = step.incomingIsLeft();
    isDeferred = into.bytes <= Long.BYTES;
    target = isDeferred ? Payload.of(Memory.allocate(Long.BYTES)) : this;
  }

  /** Combines the word that has been received. */
  void finish() {
    View others = execution.buffers[other.buffer];
    View results = execution.buffers[into.buffer];
    execution.engine.inCallback = true;
    try {
      reducer.combineWord(
          target.memory,
          incomingIsLeft,
          others,
          other.offset,
          results,
          into.offset,
          (int) into.bytes);
    } catch (RuntimeException e) {
      execution.operatorThrew(e);
    } finally {
      execution.engine.inCallback = false;
    }
  }

  @Override
  public void write(long at, MemorySegment from, long fromAt, long bytes) {
    View others = execution.buffers[other.buffer];
    View results = execution.buffers[into.buffer];
    execution.engine.inCallback = true;
    try {
      reducer.combineIncoming(
          from,
          fromAt,
          incomingIsLeft,
          others,
          other.offset + at,
          results,
          into.offset + at,
          bytes);
    } catch (RuntimeException e) {
      execution.operatorThrew(e);
    } finally {
      execution.engine.inCallback = false;
    }
  }
}
