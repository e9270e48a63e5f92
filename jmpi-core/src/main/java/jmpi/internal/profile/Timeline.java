package jmpi.internal.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.internal.profile.RankProfile.Span;

/**
 * A bounded record of calls and pauses. When it is full it drops its shorter half and from then on
 * takes nothing as short, so that it covers a run of any length with what took the time.
 */
final class Timeline {
  private final int capacity;
  private List<Span> spans = new ArrayList<>();
  private long shortestNanos;

  /** With a capacity of 0 it wants nothing. */
  Timeline(int capacity) {
    this.capacity = capacity;
  }

  boolean wants(long nanos) {
    return capacity > 0 && nanos >= shortestNanos;
  }

  void add(Span span) {
    if (spans.size() == capacity) {
      dropShorterHalf();
    }
    if (wants(span.nanos())) {
      spans.add(span);
    }
  }

  private void dropShorterHalf() {
    long[] durations = new long[spans.size()];
    for (int i = 0; i < durations.length; i++) {
      durations[i] = spans.get(i).nanos();
    }
    Arrays.sort(durations);
    shortestNanos = durations[durations.length / 2] + 1;
    List<Span> kept = new ArrayList<>(capacity);
    for (Span span : spans) {
      if (span.nanos() >= shortestNanos) {
        kept.add(span);
      }
    }
    spans = kept;
  }

  List<Span> spans() {
    return new ArrayList<>(spans);
  }

  long shortestNanos() {
    return shortestNanos;
  }
}
