package jmpi.launcher.profile;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jmpi.internal.profile.RankProfile;
import jmpi.internal.profile.RankProfile.Calls;
import org.HdrHistogram.Histogram;

/** One kind of call, or one call site, over all ranks. */
final class CallTotal {
  private static final int DIGITS = 2;

  final String name;
  final String site;
  final Histogram durations = new Histogram(DIGITS);
  long count;
  long bytes;
  long nanos;
  long samples;
  int ranks;
  boolean estimated;

  private CallTotal(String name, String site) {
    this.name = name;
    this.site = site;
  }

  /** Adds up what each rank has, and puts what took longest first. */
  static List<CallTotal> of(List<Rank> ranks, Function<RankProfile, List<Calls>> part) {
    Map<List<String>, CallTotal> totals = new LinkedHashMap<>();
    for (Rank rank : ranks) {
      for (Calls calls : part.apply(rank.profile())) {
        totals
            .computeIfAbsent(
                List.of(calls.name(), calls.site()), _ -> new CallTotal(calls.name(), calls.site()))
            .add(calls);
      }
    }
    return totals.values().stream()
        .sorted(Comparator.comparingLong(total -> -total.nanos))
        .toList();
  }

  private void add(Calls calls) {
    count += calls.count();
    bytes += calls.bytes();
    nanos += calls.nanos();
    samples += calls.samples();
    ranks++;
    estimated |= calls.estimated();
    durations.add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(calls.histogram()), 0));
  }

  long percentileNanos(double percent) {
    return durations.getValueAtPercentile(percent);
  }
}
