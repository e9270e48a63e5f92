package jmpi.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import jmpi.internal.profile.RankProfile.Calls;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import jmpi.internal.profile.RankProfile.Traffic;
import org.jspecify.annotations.Nullable;

/** Counts and times every call of one rank, from any of its threads, and samples their sites. */
final class Recorder {
  private final LongSupplier clock;
  private final Supplier<String> callersSite;
  private final Sampling sampling;
  private final Timeline timeline;
  private final List<String> names;
  private final @Nullable CallKind[] kinds;
  private final int[] underWay;
  private final long start;
  private int threadsInside;
  private Thread firstInside = Thread.currentThread();
  private long insideSince;
  private long insideNanos;

  /** A call is known by its index into {@code names}. */
  Recorder(
      List<String> names,
      int timelineCapacity,
      long seed,
      LongSupplier clock,
      Supplier<String> callersSite) {
    this.names = names;
    this.clock = clock;
    this.callersSite = callersSite;
    kinds = new CallKind[names.size()];
    underWay = new int[names.size()];
    sampling = new Sampling(seed);
    timeline = new Timeline(timelineCapacity);
    start = clock.getAsLong();
  }

  /** Gives the time for {@link #end}. */
  synchronized long begin(int call) {
    long now = clock.getAsLong();
    underWay[call]++;
    if (threadsInside++ == 0) {
      insideSince = now;
      firstInside = Thread.currentThread();
    }
    return now;
  }

  /** Called by the thread that made the call, whose stack still shows its site. */
  void end(int call, long bytes, long began) {
    long nanos;
    double chance;
    CallKind kind;
    synchronized (this) {
      long now = clock.getAsLong();
      nanos = Math.max(0, now - began);
      underWay[call]--;
      if (--threadsInside == 0) {
        insideNanos += now - insideSince;
      }
      kind = kind(call);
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

  private CallKind kind(int call) {
    CallKind kind = kinds[call];
    if (kind == null) {
      kind = new CallKind(names.get(call));
      kinds[call] = kind;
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
    for (int call = 0; call < kinds.length; call++) {
      if (kinds[call] != null) {
        kinds[call].report(totals, sites);
      }
      if (underWay[call] > 0) {
        unfinished = names.get(call);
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
