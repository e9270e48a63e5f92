package jmpi.queue.simulation;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import jmpi.queue.core.JobSpec;

/**
 * A job of a workload. Times other than those in {@code seconds} are in milliseconds.
 *
 * @param seconds the time of the whole job at some sizes, its least and largest among them
 * @param startMillis for how long it holds its slots before it begins to compute
 * @param resizeMillis for how long a resize stops it
 */
public record ModelJob(
    JobSpec spec,
    long arrival,
    NavigableMap<Integer, Double> seconds,
    long startMillis,
    long resizeMillis) {
  /** Between two of the given sizes, the job's speed is interpolated linearly. */
  double millisAt(int size) {
    Map.Entry<Integer, Double> below = requireNonNull(seconds.floorEntry(size));
    Map.Entry<Integer, Double> above = requireNonNull(seconds.ceilingEntry(size));
    if (below.getKey() == size) {
      return 1000 * below.getValue();
    }
    double share = (double) (size - below.getKey()) / (above.getKey() - below.getKey());
    return 1000 / ((1 - share) / below.getValue() + share / above.getValue());
  }
}
