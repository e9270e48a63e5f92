package jmpi.internal.bootstrap;

import org.jspecify.annotations.Nullable;

/** The cause of a call's failure that sets it apart from a loss: the peer ended its part itself. */
public final class ClosedRankException extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int MAX_CAUSES = 16;

  private final int rank;

  public ClosedRankException(int rank, String message) {
    super(message, null, false, false);
    this.rank = rank;
  }

  /** The one among an exception's causes, if any. */
  public static @Nullable ClosedRankException behind(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof ClosedRankException closed) {
        return closed;
      }
    }
    return null;
  }

  /** The peer's number in the job. */
  public int rank() {
    return rank;
  }
}
