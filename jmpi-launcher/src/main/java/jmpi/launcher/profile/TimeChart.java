package jmpi.launcher.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import jmpi.internal.profile.RankProfile;
import jmpi.internal.report.StackedColumns;

/** A column for each rank: its time outside MPI, and on top of that its time in MPI. */
final class TimeChart {
  private static final double NANOS_PER_SECOND = 1e9;

  private TimeChart() {}

  static StackedColumns of(JobProfile job) {
    RankAxis axis = new RankAxis(job.ranks.stream().mapToInt(Rank::number));
    Map<Integer, List<Rank>> bySlot =
        job.ranks.stream().collect(Collectors.groupingBy(rank -> axis.slotOf(rank.number())));
    List<StackedColumns.Column> columns = new ArrayList<>();
    for (String label : axis.labels()) {
      int slot = columns.size();
      List<Rank> sharers = bySlot.getOrDefault(slot, List.of());
      double outside = mean(sharers, RankProfile::outsideNanos);
      double inside = mean(sharers, RankProfile::insideNanos);
      String tip =
          "%s: %s outside MPI, %s in MPI"
              .formatted(
                  axis.name(slot), Units.time(Math.round(outside)), Units.time(Math.round(inside)));
      List<Double> seconds = List.of(outside / NANOS_PER_SECOND, inside / NANOS_PER_SECOND);
      columns.add(new StackedColumns.Column(label, seconds, tip));
    }
    int shared = axis.ranksPerSlot();
    return new StackedColumns(
        "Time in and outside MPI, by rank",
        shared == 1 ? "rank" : "rank (a column is the mean of " + shared + ")",
        "seconds",
        List.of("outside MPI", "in MPI"),
        columns,
        "mean time outside MPI",
        mean(job.ranks, RankProfile::outsideNanos) / NANOS_PER_SECOND);
  }

  private static double mean(List<Rank> ranks, ToLongFunction<RankProfile> nanos) {
    return ranks.stream().map(Rank::profile).mapToLong(nanos).average().orElse(0);
  }
}
