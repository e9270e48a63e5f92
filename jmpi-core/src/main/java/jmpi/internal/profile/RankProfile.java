package jmpi.internal.profile;

import java.util.List;

/**
 * What one rank has recorded so far. Times are nanoseconds of its host's clock.
 *
 * @param closed whether the rank has closed the library, so that nothing more will come
 * @param insideNanos for how long at least one thread was in a call
 * @param unfinished the call that the rank is in, or empty
 * @param calls one for each kind of call, all exact
 * @param shortestSpanNanos the timeline has left out calls shorter than this
 */
public record RankProfile(
    boolean closed,
    long start,
    long end,
    long insideNanos,
    String unfinished,
    Pauses pauses,
    List<Calls> calls,
    List<Calls> sites,
    List<Traffic> traffic,
    List<Span> spans,
    long shortestSpanNanos) {

  /** The topic under which ranks report it. */
  public static final String TOPIC = "profile";

  /** The setting that turns profiling on. Its value is the most spans of all ranks' timelines. */
  public static final String SETTING = "internal.profile";

  /** The name of a span that is a pause for garbage collection. */
  public static final String PAUSE = "GC pause";

  /** The pauses of the rank's JVM for garbage collection. */
  public record Pauses(long count, long nanos, long longestNanos) {}

  /**
   * Calls of one kind, from one place or, with an empty site, from all.
   *
   * @param samples how many of them the figures rest on
   * @param estimated whether the figures are scaled up from those samples
   * @param histogram of their durations, as HdrHistogram encodes it
   */
  @SuppressWarnings("ArrayRecordComponent") // Only ever decoded.
  public record Calls(
      String name,
      String site,
      long count,
      long bytes,
      long nanos,
      long samples,
      boolean estimated,
      byte[] histogram) {}

  /** The messages that went to one peer, those of collectives and windows included. */
  public record Traffic(int peer, long messages, long bytes) {}

  /** One call or pause on the timeline. */
  public record Span(
      String name, String thread, long threadId, long start, long nanos, long bytes) {}

  public long nanos() {
    return end - start;
  }

  public long outsideNanos() {
    return nanos() - insideNanos;
  }
}
