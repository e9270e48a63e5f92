package jmpi.launcher.job;

/**
 * A running job, as {@code jmpirun list} shows it.
 *
 * @param range the sizes that it may take
 */
public record JobState(int ranks, String range, String state) {
  /** The range of a job that is not malleable. */
  public static final String FIXED = "fixed";

  static final String RUNNING = "running";
}
