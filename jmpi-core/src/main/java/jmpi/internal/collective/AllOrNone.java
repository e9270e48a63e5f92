package jmpi.internal.collective;

import static java.nio.charset.StandardCharsets.UTF_8;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import org.jspecify.annotations.Nullable;

/** Steps of collective calls that fail on all ranks or on none, so that none is left waiting. */
public final class AllOrNone {
  private final Communicator ranks;

  public AllOrNone(Communicator ranks) {
    this.ranks = ranks;
  }

  /** Returns when every rank has done the step. */
  public void all(Runnable step) {
    MpiException failure = null;
    try {
      step.run();
    } catch (MpiException e) {
      failure = e;
    }
    share(failure);
  }

  /** Returns if no rank has a failure. Otherwise a rank throws its own, or the lowest rank's. */
  public void share(@Nullable MpiException failure) {
    int culprit = ranks.allReduce(failure == null ? ranks.size() : ranks.rank(), Op.MIN);
    if (culprit < ranks.size()) {
      boolean tells = failure != null && culprit == ranks.rank();
      String own = failure != null && tells ? failure.kind() + " " + failure.getMessage() : "";
      String[] told = new String(ranks.allGatherVarying(own.getBytes(UTF_8)), UTF_8).split(" ", 2);
      throw failure != null ? failure : new MpiException(Kind.valueOf(told[0]), told[1]);
    }
  }

  /** Lets rank 0 do a step between what all ranks did before and what they do after. */
  public void first(Runnable step) {
    ranks.barrier();
    all(ranks.rank() == 0 ? step : () -> {});
  }

  /** Returns the value, after making sure that every rank passed the same. */
  public long same(String what, long value) {
    if (!isSame(value)) {
      throw new MpiException(
          Kind.ARGUMENT, "rank " + ranks.rank() + ": all ranks must pass the same " + what);
    }
    return value;
  }

  /** Whether every rank passed the same. */
  public boolean isSame(long value) {
    long[] extremes = {value, ~value};
    ranks.allReduce(Data.of(extremes), Op.MAX);
    return extremes[0] == ~extremes[1];
  }
}
