package jmpi.internal.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jmpi.internal.collective.Instruction.Transfer;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import org.jspecify.annotations.Nullable;

/** A call's schedule as instructions, and what they do to its buffers. */
final class Program {
  /** Stands in for the operator of a call that has none. */
  private static final Reduction NO_REDUCTION = Reduction.ofElements(1);

  final Instruction[] instructions;
  final long scratchBytes;
  final List<Span> writtenOutput = new ArrayList<>();
  boolean usesInput;
  boolean usesOutput;

  private final List<Instruction> translated = new ArrayList<>();
  private final List<Transfer> running = new ArrayList<>();

  Program(Call call, Planning planning, Execution owner) {
    Reducer reducer = call.kind().reduces() ? call.newReducer() : null;
    Schedule schedule = planning.plan(call, reducer == null ? NO_REDUCTION : reducer.traits());
    for (Step step : schedule.steps()) {
      translate(step, planning, owner, reducer);
    }
    instructions = translated.toArray(new Instruction[0]);
    scratchBytes = schedule.scratchBytes();
  }

  /** Not a pattern switch, since linking the first of those slows a rank's start. */
  private void translate(Step step, Planning planning, Execution owner, @Nullable Reducer reducer) {
    if (step instanceof Step.Send send) {
      start(new Instruction.Sending(planning.peer(send.peer()), read(send.from())));
    } else if (step instanceof Step.Receive receive) {
      start(new Instruction.Receiving(planning.peer(receive.peer()), written(receive.into())));
    } else if (step instanceof Step.ReceiveReduce fused) {
      read(fused.other());
      written(fused.into());
      start(
          new Instruction.ReceivingReduced(
              planning.peer(fused.peer()), fused, owner, Objects.requireNonNull(reducer)));
    } else if (step instanceof Step.Reduce reduce) {
      read(reduce.left());
      read(reduce.right());
      written(reduce.into());
      translated.add(new Instruction.Reducing(reduce, Objects.requireNonNull(reducer)));
    } else if (step instanceof Step.Copy copy) {
      read(copy.from());
      written(copy.into());
      translated.add(new Instruction.Copying(copy));
    } else {
      for (Transfer transfer : running) {
        translated.add(new Instruction.Awaiting(transfer));
      }
      running.clear();
    }
  }

  private void start(Transfer transfer) {
    translated.add(transfer);
    running.add(transfer);
  }

  private Span read(Span span) {
    usesInput |= span.buffer() == Span.INPUT;
    usesOutput |= span.buffer() == Span.OUTPUT;
    return span;
  }

  private Span written(Span span) {
    if (span.buffer() == Span.OUTPUT) {
      writtenOutput.add(span);
    }
    return read(span);
  }
}
