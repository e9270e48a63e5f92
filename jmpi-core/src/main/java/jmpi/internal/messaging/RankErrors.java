package jmpi.internal.messaging;

import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.Errors;
import jmpi.internal.kernel.Failure;

/** The errors of a rank's whole engine. */
public record RankErrors(Job job) implements Errors {
  @Override
  public Failure ofCrash(Throwable thrown) {
    // What a segment throws once its arena is closed.
    boolean freed =
        thrown instanceof IllegalStateException && "Already closed".equals(thrown.getMessage());
    String cause =
        freed
            ? "memory was freed while a request or a window still used it; wait for the request, or"
                + " close the window, before closing its arena"
            : thrown.toString();
    return new Failure(Kind.ABORTED, "message passing broke down: " + cause, thrown);
  }

  /** The program may not call again for hours, and its peers would wait for it all that time. */
  @Override
  public void crashedUnattended(Failure failure) {
    job.abort(1, failure.detail());
  }

  @Override
  public MpiException stopped(Failure failure) {
    return exception("rank " + job.rank(), failure);
  }

  @Override
  public MpiException reentered() {
    return new MpiException(Kind.STATE, "an operator must not call the library");
  }

  static MpiException exception(Object who, Failure failure) {
    return new MpiException((Kind) failure.kind(), who + ": " + failure.detail(), failure.cause());
  }
}
