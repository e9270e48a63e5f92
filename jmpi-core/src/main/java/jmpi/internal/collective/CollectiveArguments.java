package jmpi.internal.collective;

import java.util.concurrent.atomic.AtomicInteger;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of the collective that a communicator is starting or running. It has one such
 * object, which a call claims for itself: so a call allocates nothing, and a second thread's is
 * refused, whose place among the other ranks' calls would be a matter of chance.
 */
public final class CollectiveArguments {
  /** Among whom the data moves. */
  public enum Among {
    ONE_GROUP,
    TWO_GROUPS,
    NEIGHBORS
  }

  public Collective kind = Collective.BARRIER;
  public Among among = Among.ONE_GROUP;
  public View in = View.EMPTY;
  public View out = View.EMPTY;
  public @Nullable Op op;
  public int root;
  public long @Nullable [] inCounts;
  public long @Nullable [] inOffsets;
  public long @Nullable [] outCounts;
  public long @Nullable [] outOffsets;

  /** Whether it is a step in making a communicator, which matches no call of the program's. */
  boolean makesCommunicator;

  private final Scope scope;
  private final AtomicInteger claimed = new AtomicInteger();

  CollectiveArguments(Scope scope) {
    this.scope = scope;
  }

  CollectiveArguments claim(
      Among newAmong,
      Collective newKind,
      Data newIn,
      Data newOut,
      @Nullable Op newOp,
      int newRoot) {
    if (!claimed.compareAndSet(0, 1)) {
      throw scope.error(
          Kind.STATE,
          newKind
              + ": another call is in a collective on this communicator; give each thread a"
              + " duplicate");
    }
    among = newAmong;
    kind = newKind;
    in = (View) newIn;
    out = (View) newOut;
    op = newOp;
    root = newRoot;
    return this;
  }

  CollectiveArguments inBlocks(long[] counts, long @Nullable [] offsets) {
    inCounts = counts;
    inOffsets = offsets;
    return this;
  }

  CollectiveArguments outBlocks(long[] counts, long[] offsets) {
    outCounts = counts;
    outOffsets = offsets;
    return this;
  }

  void release() {
    in = View.EMPTY;
    out = View.EMPTY;
    inCounts = null;
    inOffsets = null;
    outCounts = null;
    outOffsets = null;
    makesCommunicator = false;
    claimed.lazySet(0);
  }

  /** For a persistent request: the program may change its arrays once that is set up. */
  public CollectiveArguments copy() {
    CollectiveArguments copy = new CollectiveArguments(scope).claim(among, kind, in, out, op, root);
    copy.inCounts = Operand.copyOf(inCounts);
    copy.inOffsets = Operand.copyOf(inOffsets);
    copy.outCounts = Operand.copyOf(outCounts);
    copy.outOffsets = Operand.copyOf(outOffsets);
    return copy;
  }
}
