package jmpi.internal.control;

import java.net.ProtocolException;

/**
 * How agents connect the streams of their ranks' processes, and how they end those.
 *
 * @param reader the rank that gets jmpirun's standard input, {@link #ALL_RANKS} or {@link #NO_RANK}
 * @param mergesErrors whether a rank's standard error is its standard output
 * @param signalGraceMillis the time from SIGTERM to SIGKILL when a signal ends the job
 * @param failureGraceMillis the same when a failure does
 */
public record Supervision(
    int reader, boolean mergesErrors, int signalGraceMillis, int failureGraceMillis) {
  /** All those that the job starts with. */
  public static final int ALL_RANKS = -1;

  public static final int NO_RANK = -2;

  /** Hooks may be saving work when the job is told to end, but must not hold up a failed one. */
  public static final Supervision DEFAULT = new Supervision(0, false, 5000, 500);

  static Supervision read(FieldReader in) throws ProtocolException {
    return new Supervision(in.number(), in.flag(), in.number(), in.number());
  }

  void write(FieldWriter out) {
    out.number(reader).flag(mergesErrors).number(signalGraceMillis).number(failureGraceMillis);
  }
}
