package jmpi.internal.schedule.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import jmpi.internal.schedule.Span;

/** One rank's buffers as runs of {@link Content}, so that a gigabyte costs no more than a byte. */
final class SymbolicMemory {
  private final int rank;
  private final Map<Integer, NavigableMap<Long, Content>> buffers = new HashMap<>();

  SymbolicMemory(int rank) {
    this.rank = rank;
  }

  List<Content> read(Span span) {
    return new ArrayList<>(runsOf(span).values());
  }

  void write(Span span, List<Content> contents) {
    NavigableMap<Long, Content> runs = runsOf(span);
    runs.clear();
    long at = span.offset();
    for (Content content : contents) {
      runs.put(at, content);
      at += content.bytes();
    }
    if (at != span.end()) {
      throw new IllegalStateException(
          "rank " + rank + " writes " + (at - span.offset()) + " bytes to " + span);
    }
  }

  private NavigableMap<Long, Content> runsOf(Span span) {
    NavigableMap<Long, Content> runs = buffers.computeIfAbsent(span.buffer(), this::untouched);
    cut(runs, span.offset());
    cut(runs, span.end());
    return runs.subMap(span.offset(), true, span.end(), false);
  }

  private NavigableMap<Long, Content> untouched(int buffer) {
    return new TreeMap<>(Map.of(0L, Content.initial(rank, new Span(buffer, 0, Long.MAX_VALUE))));
  }

  private static void cut(NavigableMap<Long, Content> runs, long at) {
    Map.Entry<Long, Content> run = Objects.requireNonNull(runs.floorEntry(at));
    long head = at - run.getKey();
    if (head > 0) {
      Content content = run.getValue();
      runs.put(run.getKey(), content.slice(0, head));
      runs.put(at, content.slice(head, content.bytes() - head));
    }
  }
}
