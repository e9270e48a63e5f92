package jmpi.internal.iperfdd;

/**
 * One measurement, or why there is none.
 *
 * @param size how much was moved, or for how long
 * @param failure empty unless the seconds and the value are not numbers
 */
record Reading(
    String probe,
    int streams,
    double seconds,
    double value,
    String unit,
    String size,
    String failure) {
  static final int NO_PEER = -1;

  /** A throughput, in millions of bytes a second as dd counts them. */
  static Reading throughput(String probe, int streams, long bytes, long nanos, String size) {
    return new Reading(probe, streams, nanos * 1e-9, bytes * 1e3 / nanos, "MB/s", size, "");
  }

  static Reading failed(String probe, int streams, String unit, String size, String failure) {
    return new Reading(probe, streams, Double.NaN, Double.NaN, unit, size, failure);
  }

  String line(int host, int peer) {
    String reason = failure.replaceAll("\\s+", " ");
    return "reading\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s"
        .formatted(probe, host, peer, streams, seconds, value, unit, size, reason);
  }
}
