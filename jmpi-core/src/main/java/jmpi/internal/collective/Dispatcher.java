package jmpi.internal.collective;

import java.util.Objects;
import java.util.function.Supplier;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.messaging.Prepared;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.Staging;
import org.jspecify.annotations.Nullable;

/**
 * Takes a call to its execution, in the form asked for. Executions are cached by their arguments'
 * shapes, so a repeated call is neither checked nor planned again, and allocates nothing.
 */
sealed class Dispatcher permits ObservedDispatcher {
  private static final int KINDS = Collective.values().length;
  private static final int CACHED_PER_KIND = 8;

  final RequestForms<Request> nonblocking = new Nonblocking();
  final RequestForms<PersistentRequest> persistent = new Persistent();

  private final Scope scope;
  private final Engine engine;
  private final Planning planning;
  private final Tags tags;
  private final Scratch scratch = new Scratch();

  /** For each kind a row, with the latest first. The engine's lock guards it. */
  private final @Nullable Execution[] cache = new Execution[KINDS * CACHED_PER_KIND];

  Dispatcher(Scope scope, Planning planning, Tags tags) {
    this.scope = scope;
    this.engine = scope.engine();
    this.planning = planning;
    this.tags = tags;
  }

  static Dispatcher of(Scope scope, Planning planning, Tags tags) {
    return scope.engine().observation() == null
        ? new Dispatcher(scope, planning, tags)
        : ObservedDispatcher.observed(scope, planning, tags);
  }

  void run(Collective kind, Data in, Data out, @Nullable Op op, int root) {
    run(kind, in, null, null, out, null, null, op, root);
  }

  void run(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    enter(kind);
    try {
      Execution execution =
          cached(kind, (View) in, inCounts, inOffsets, (View) out, outCounts, outOffsets, op, root);
      execution.checkMemory((View) in, (View) out);
      View output = Staging.whileBlocked((View) out);
      View input = in.equals(out) ? output : Staging.whileBlocked((View) in);
      WriteBack writeBack = execution.begin(input, output, tags.next());
      for (Operation pending; (pending = execution.advance()) != null; ) {
        engine.await(pending);
      }
      Failure failure = execution.end();
      if (failure != null) {
        throw new MpiException(failure.kind(), scope + ": " + failure.detail(), failure.cause());
      }
      if (writeBack != null) {
        writeBack.run();
      }
    } finally {
      engine.leave();
    }
  }

  Request start(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    enter(kind);
    try {
      Execution execution =
          cached(kind, (View) in, inCounts, inOffsets, (View) out, outCounts, outOffsets, op, root);
      execution.checkMemory((View) in, (View) out);
      return BackgroundRun.start(scope, execution, (View) in, (View) out, tags.next());
    } finally {
      engine.leave();
    }
  }

  /** Sets up a persistent call, and gives what starts a run of it. */
  Supplier<Request> prepare(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    scope.checkCollective(kind.toString());
    Execution execution =
        plan(kind, (View) in, inCounts, inOffsets, (View) out, outCounts, outOffsets, op, root);
    execution.checkMemory((View) in, (View) out);
    int tag = tags.nextPersistent();
    return () -> {
      execution.checkMemory((View) in, (View) out);
      enter(kind);
      try {
        return BackgroundRun.start(scope, execution, (View) in, (View) out, tag);
      } finally {
        engine.leave();
      }
    };
  }

  void runAllToAll(Data[] in, Data[] out) {
    JoinedBlocks to = JoinedBlocks.of(out);
    JoinedBlocks from = to.asInput(in);
    run(
        Collective.ALL_TO_ALL_VARYING,
        from.data,
        from.counts,
        from.offsets,
        to.data,
        to.counts,
        to.offsets,
        null,
        0);
  }

  /** A dispatcher whose calls are numbered along with this one's. */
  Dispatcher with(Planning other) {
    return of(scope, other, tags);
  }

  private void enter(Collective kind) {
    scope.checkCollective(kind.toString());
    engine.enter();
  }

  @SuppressWarnings("EnumOrdinal") // An index into a table that never leaves this class.
  private Execution cached(
      Collective kind,
      View in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      View out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    int first = kind.ordinal() * CACHED_PER_KIND;
    boolean inPlace = isInPlace(in, out);
    for (int slot = first; slot < first + CACHED_PER_KIND; slot++) {
      Execution execution = cache[slot];
      if (execution != null && !execution.isRunning()) {
        Call call = execution.call;
        if (Objects.equals(call.op(), op)
            && call.root() == root
            && call.inPlace() == inPlace
            && call.in().matches(in, inCounts, inOffsets)
            && call.out().matches(out, outCounts, outOffsets)) {
          return slot == first ? execution : promote(execution, first, slot);
        }
      }
    }
    Execution planned = plan(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
    return promote(planned, first, first + CACHED_PER_KIND - 1);
  }

  private Execution promote(Execution execution, int first, int from) {
    System.arraycopy(cache, first, cache, first + 1, from - first);
    cache[first] = execution;
    return execution;
  }

  private Execution plan(
      Collective kind,
      View in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      View out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root) {
    Operand input = new Operand(in, inCounts, inOffsets);
    Operand output = new Operand(out, outCounts, outOffsets);
    return new Execution(
        new Call(scope, kind, input, output, isInPlace(in, out), op, root), planning, scratch);
  }

  private boolean isInPlace(View in, View out) {
    return in == out && in.byteSize() > 0 && planning.worksInPlace();
  }

  private final class Nonblocking extends RequestForms<Request> {
    @Override
    Request submit(
        Collective kind,
        Data in,
        long @Nullable [] inCounts,
        long @Nullable [] inOffsets,
        Data out,
        long @Nullable [] outCounts,
        long @Nullable [] outOffsets,
        @Nullable Op op,
        int root) {
      return start(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root);
    }
  }

  private final class Persistent extends RequestForms<PersistentRequest> {
    @Override
    PersistentRequest submit(
        Collective kind,
        Data in,
        long @Nullable [] inCounts,
        long @Nullable [] inOffsets,
        Data out,
        long @Nullable [] outCounts,
        long @Nullable [] outOffsets,
        @Nullable Op op,
        int root) {
      return new Prepared(
          scope, prepare(kind, in, inCounts, inOffsets, out, outCounts, outOffsets, op, root));
    }
  }
}
