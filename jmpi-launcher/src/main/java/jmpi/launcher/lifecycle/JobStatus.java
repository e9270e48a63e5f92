package jmpi.launcher.lifecycle;

import java.util.List;

/**
 * A running job, as {@code jmpirun list} shows it.
 *
 * @param range the sizes that it may take
 * @param hosts the host of each rank that runs, also of those that are joining or leaving
 */
public record JobStatus(int ranks, String range, String state, List<String> hosts) {
  /** The range of a job that is not malleable. */
  public static final String FIXED = "fixed";
}
