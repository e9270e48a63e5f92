package jmpi.internal.observe;

import jmpi.Op;
import jmpi.internal.collective.Collective;
import org.jspecify.annotations.Nullable;

/** What a collective has besides its two buffers. */
public final class CollectiveArguments {
  /** Among whom the data moves. */
  public enum Among {
    ONE_GROUP,
    TWO_GROUPS,
    NEIGHBORS
  }

  public Collective kind = Collective.BARRIER;
  public Among among = Among.ONE_GROUP;
  public @Nullable Op op;
  public int root;
  public long @Nullable [] inCounts;
  public long @Nullable [] inOffsets;
  public long @Nullable [] outCounts;
  public long @Nullable [] outOffsets;

  CollectiveArguments() {}
}
