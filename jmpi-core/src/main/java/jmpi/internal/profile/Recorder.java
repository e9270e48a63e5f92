package jmpi.internal.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import jmpi.internal.profile.RankProfile.Calls;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import jmpi.internal.profile.RankProfile.Traffic;

/** Counts and times every call of one rank, from any of its threads, and samples their sites. */
final class Recorder {
  private final LongSupplier clock;
  private final Supplier<String> callersSite;
  private final Sampling sampling;
  private final Timeline timeline;
  private final Map<String, CallKind> kinds = new HashMap<>();
  private long start;
  private int threadsInside;
  private Thread firstInside = Thread.currentThread();
  private long insideSince;
  private long insideNanos;

  Recorder(int timelineCapacity, long seed, LongSupplier clock, Supplier<String> callersSite) {
    this.clock = clock;
    this.callersSite = callersSite;
    sampling = new Sampling(seed);
    timeline = new Timeline(timelineCapacity);
  }

  synchronized void start() {
    start = clock.getAsLong();
  }

  /** Gives the time for {@link #end}. */
  synchronized long begin(String call) {
    long now = clock.getAsLong();
    kind(call).underWay++;
    if (threadsInside++ == 0) {
      insideSince = now;
      firstInside = Thread.currentThread();
    }
    return now;
  }

  /** Called by the thread that made the call, whose stack still shows its site. */
  void end(String call, long bytes, long began) {
    long nanos;
    double chance;
    CallKind kind;
    synchronized (this) {
      long now = clock.getAsLong();
      nanos = Math.max(0, now - began);
      if (--threadsInside == 0) {
        insideNanos += now - insideSince;
      }
      kind = kind(call);
      kind.underWay--;
      Stratum stratum = kind.stratum(bytes);
      chance = sampling.chance(stratum.count(), nanos, now - start);
      stratum.add(bytes, nanos, chance);
      kind.durations.add(nanos);
      if (timeline.wants(nanos)) {
        timeline.add(span(kind.name, Thread.currentThread(), began, nanos, bytes));
      }
      if (!sampling.draws(chance)) {
        return;
      }
    }
    String site = callersSite.get();
    synchronized (this) {
      kind.sample(site, bytes, nanos, chance);
    }
  }

  private CallKind kind(String call) {
    CallKind kind = kinds.get(call);
    if (kind == null) {
      kind = new CallKind(call);
      kinds.put(call, kind);
    }
    return kind;
  }

  private static Span span(String name, Thread thread, long start, long nanos, long bytes) {
    return new Span(name, thread.getName(), thread.threadId(), start, nanos, bytes);
  }

  /** All so far. A call that is under way counts as time in MPI, but not yet as a call. */
  synchronized RankProfile profile(
      boolean closed,
      boolean withSpans,
      Pauses pauses,
      List<Span> pauseSpans,
      List<Traffic> traffic) {
    long now = clock.getAsLong();
    List<Calls> totals = new ArrayList<>();
    List<Calls> sites = new ArrayList<>();
    String unfinished = "";
    for (CallKind kind : kinds.values()) {
      kind.report(totals, sites);
      if (kind.underWay > 0) {
        unfinished = kind.name;
      }
    }
    long pending = threadsInside > 0 ? now - insideSince : 0;
    List<Span> spans = new ArrayList<>();
    if (withSpans) {
      spans.addAll(timeline.spans());
      spans.addAll(pauseSpans);
      if (threadsInside == 1 && timeline.wants(pending)) {
        spans.add(span(unfinished + " (unfinished)", firstInside, insideSince, pending, 0));
      }
    }
    return new RankProfile(
        closed,
        start,
        now,
        insideNanos + pending,
        unfinished,
        pauses,
        totals,
        sites,
        traffic,
        spans,
        timeline.shortestNanos());
  }
}
