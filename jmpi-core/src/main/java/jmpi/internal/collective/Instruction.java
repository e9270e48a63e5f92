package jmpi.internal.collective;

import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Outbox;
import jmpi.internal.kernel.Payload;
import jmpi.internal.kernel.Receive;
import jmpi.internal.kernel.Send;
import jmpi.internal.reduction.Reducer;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import org.jspecify.annotations.Nullable;

/** A schedule's step, with the engine's objects that it reuses on every run. */
abstract sealed class Instruction {
  /** Does the step, or returns a transfer that must be done before it can be tried again. */
  abstract @Nullable Operation run(Execution execution);

  /** A span as fields, which the interpreter reads with no call. */
  static final class Place {
    final int buffer;
    final long offset;
    final long bytes;

    Place(Span span) {
      buffer = span.buffer();
      offset = span.offset();
      bytes = span.bytes();
    }
  }

  /** A step that goes on in the engine. */
  abstract static sealed class Transfer extends Instruction {
    final int peer;
    final Place place;
    int signature;

    /** What it has started in this run, unless that was done at once. */
    @Nullable Operation pending;

    Transfer(int peer, Span span) {
      this.peer = peer;
      this.place = new Place(span);
    }

    /** Follows the end of {@link #pending}. */
    abstract void finish(Execution execution);
  }

  static final class Sending extends Transfer {
    private final Send send = new Send();
    private final Outbox outbox;

    Sending(Outbox outbox, Span from) {
      super(outbox.peer, from);
      this.outbox = outbox;
    }

    @Override
    @Nullable Operation run(Execution execution) {
      View from = execution.buffers[place.buffer];
      if (outbox.trySend(
          execution.context, execution.tag, signature, from, place.offset, place.bytes)) {
        pending = null;
      } else {
        pending = send;
        send.set(execution.context, execution.tag, signature, from, place.offset, place.bytes);
        outbox.start(send, false);
      }
      return null;
    }

    @Override
    void finish(Execution execution) {
      if (send.failure != null) {
        execution.fail(send.failure);
      }
    }
  }

  /** With a {@link Combination}, it combines the message with another operand. */
  static final class Receiving extends Transfer {
    private final CheckedReceive receive = new CheckedReceive();
    private final @Nullable Combination combination;

    Receiving(int peer, Span into, @Nullable Combination combination) {
      super(peer, into);
      this.combination = combination;
      pending = receive;
    }

    @Override
    @Nullable Operation run(Execution execution) {
      Payload target = combination == null ? execution.buffers[place.buffer] : combination.target;
      long at = combination == null ? place.offset : 0;
      receive.set(execution.context, peer, execution.tag, signature, target, at, place.bytes);
      execution.matcher.post(receive);
      return null;
    }

    @Override
    void finish(Execution execution) {
      if (receive.failure != null) {
        execution.fail(receive.failure);
      } else if (receive.bytes != place.bytes) {
        execution.fail(receive.wrongLength());
      } else if (combination != null && combination.isDeferred) {
        combination.finish();
      }
    }
  }

  /** Takes only a message of the same collective. */
  private static final class CheckedReceive extends Receive {
    @Override
    protected @Nullable Failure judge() {
      String difference = CollectiveSignature.difference(signature, expectedSignature);
      if (difference == null) {
        return bytes > capacity ? wrongLength() : null;
      }
      Kind kind =
          switch (difference) {
            case "operator" -> Kind.OPERATOR;
            case "element type" -> Kind.TYPE;
            default -> Kind.ARGUMENT;
          };
      return new Failure(
          kind,
          "the ranks' calls differ in %s: world rank %d called %s, and this rank %s"
              .formatted(
                  difference,
                  Envelope.peer(envelope),
                  CollectiveSignature.describe(signature),
                  CollectiveSignature.describe(expectedSignature)));
    }

    Failure wrongLength() {
      return new Failure(
          bytes > capacity ? Kind.TRUNCATED : Kind.ARGUMENT,
          "world rank %d sent %d bytes where %d were due, so the ranks' calls differ"
              .formatted(Envelope.peer(envelope), bytes, capacity));
    }
  }

  static final class Awaiting extends Instruction {
    private final Transfer transfer;

    Awaiting(Transfer transfer) {
      this.transfer = transfer;
    }

    @Override
    @Nullable Operation run(Execution execution) {
      Operation pending = transfer.pending;
      if (pending == null || !pending.done) {
        return pending;
      }
      transfer.finish(execution);
      return null;
    }
  }

  static final class Copying extends Instruction {
    private final Place from;
    private final Place into;

    Copying(Step.Copy step) {
      from = new Place(step.from());
      into = new Place(step.into());
    }

    @Override
    @Nullable Operation run(Execution execution) {
      View target = execution.buffers[into.buffer];
      execution.buffers[from.buffer].copyTo(from.offset, target, into.offset, into.bytes);
      return null;
    }
  }

  static final class Reducing extends Instruction {
    private final Reducer reducer;
    private final Place left;
    private final Place right;
    private final Place into;

    Reducing(Step.Reduce step, Reducer reducer) {
      this.reducer = reducer;
      left = new Place(step.left());
      right = new Place(step.right());
      into = new Place(step.into());
    }

    @Override
    @Nullable Operation run(Execution execution) {
      View[] buffers = execution.buffers;
      execution.engine.inCallback = true;
      try {
        reducer.combine(
            buffers[left.buffer],
            left.offset,
            buffers[right.buffer],
            right.offset,
            buffers[into.buffer],
            into.offset,
            into.bytes);
      } catch (RuntimeException e) {
        execution.operatorThrew(e);
      } finally {
        execution.engine.inCallback = false;
      }
      return null;
    }
  }
}
