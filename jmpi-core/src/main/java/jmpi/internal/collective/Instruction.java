package jmpi.internal.collective;

import java.lang.foreign.MemorySegment;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.Sink;
import jmpi.internal.engine.Operation;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.engine.Receive;
import jmpi.internal.engine.Send;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import org.jspecify.annotations.Nullable;

/** A schedule's step, with the engine's objects that it reuses on every run. */
abstract sealed class Instruction {
  /** Does the step, or returns a transfer that must be done before it can be tried again. */
  abstract @Nullable Operation run(Execution execution);

  /** A step that goes on in the engine. */
  abstract static sealed class Transfer extends Instruction {
    abstract Operation operation();

    /** What went wrong, once the operation is done. */
    @Nullable Failure failure() {
      return operation().failure();
    }
  }

  static final class Sending extends Transfer {
    private final Send send = new Send();
    private final int peer;
    private final Span from;

    Sending(int peer, Span from) {
      this.peer = peer;
      this.from = from;
    }

    @Override
    @Nullable Operation run(Execution execution) {
      execution.start(send.from(execution.view(from), from.offset(), from.bytes()), peer);
      return null;
    }

    @Override
    Operation operation() {
      return send;
    }
  }

  static sealed class Receiving extends Transfer {
    final Receive receive = new Receive();
    final int peer;
    final Span into;

    Receiving(int peer, Span into) {
      this.peer = peer;
      this.into = into;
    }

    @Override
    @Nullable Operation run(Execution execution) {
      execution.start(receive.into(execution.view(into), into.offset(), into.bytes()), peer);
      return null;
    }

    @Override
    final Operation operation() {
      return receive;
    }

    @Override
    final @Nullable Failure failure() {
      Failure failure = receive.failure();
      if (failure == null ? receive.bytes() == into.bytes() : failure.kind() != Kind.TRUNCATED) {
        return failure;
      }
      return new Failure(
          failure == null ? Kind.ARGUMENT : Kind.TRUNCATED,
          "world rank %d sent %d bytes where %d were due, so the ranks' calls differ"
              .formatted(peer, receive.bytes(), into.bytes()));
    }
  }

  /** Combines a message straight out of the transport's buffer. */
  static final class ReceivingReduced extends Receiving implements Sink {
    private final Execution owner;
    private final Reducer reducer;
    private final Span other;
    private final boolean incomingIsLeft;

    ReceivingReduced(int peer, Step.ReceiveReduce step, Execution owner, Reducer reducer) {
      super(peer, step.into());
      this.owner = owner;
      this.reducer = reducer;
      other = step.other();
      incomingIsLeft = step.incomingIsLeft();
    }

    @Override
    @Nullable Operation run(Execution execution) {
      execution.start(receive.into(this, 0, into.bytes()), peer);
      return null;
    }

    @Override
    public void write(long at, MemorySegment from, long fromOffset, long bytes) {
      try {
        reducer.combineIncoming(
            from,
            fromOffset,
            incomingIsLeft,
            owner.view(other),
            other.offset() + at,
            owner.view(into),
            into.offset() + at,
            bytes);
      } catch (RuntimeException e) {
        owner.operatorThrew(e);
      }
    }

    @Override
    public boolean writeWord(long at, long word, int bytes) {
      try {
        return reducer.combineWord(
            word,
            incomingIsLeft,
            owner.view(other),
            other.offset() + at,
            owner.view(into),
            into.offset() + at,
            bytes);
      } catch (RuntimeException e) {
        owner.operatorThrew(e);
        return true;
      }
    }
  }

  static final class Awaiting extends Instruction {
    private final Transfer transfer;
    private final Operation operation;

    Awaiting(Transfer transfer) {
      this.transfer = transfer;
      operation = transfer.operation();
    }

    @Override
    @Nullable Operation run(Execution execution) {
      if (!operation.isDone()) {
        return operation;
      }
      Failure failure = transfer.failure();
      if (failure != null) {
        execution.fail(failure);
      }
      return null;
    }
  }

  static final class Copying extends Instruction {
    private final Span from;
    private final Span into;

    Copying(Step.Copy step) {
      from = step.from();
      into = step.into();
    }

    @Override
    @Nullable Operation run(Execution execution) {
      execution.view(from).copyTo(from.offset(), execution.view(into), into.offset(), into.bytes());
      return null;
    }
  }

  static final class Reducing extends Instruction {
    private final Reducer reducer;
    private final Span left;
    private final Span right;
    private final Span into;

    Reducing(Step.Reduce step, Reducer reducer) {
      this.reducer = reducer;
      left = step.left();
      right = step.right();
      into = step.into();
    }

    @Override
    @Nullable Operation run(Execution execution) {
      try {
        reducer.combine(
            execution.view(left),
            left.offset(),
            execution.view(right),
            right.offset(),
            execution.view(into),
            into.offset(),
            into.bytes());
      } catch (RuntimeException e) {
        execution.operatorThrew(e);
      }
      return null;
    }
  }
}
