package jmpi.launcher.profile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jmpi.internal.profile.RankProfile;
import jmpi.internal.text.Text;

/** The sentences that the summary and the page share. */
record Findings(JobProfile job) {
  private static final int MAX_RANGES = 12;

  /** A rank that starts later than this part of the job is taken to have joined it. */
  private static final double LATE = 0.25;

  private static final long LEAST_LATE_NANOS = 1_000_000_000;

  String headline() {
    return "%s on %s, %s from init to close, %s of it in MPI"
        .formatted(
            Text.count(job.ranks.size(), "rank"),
            Text.count(job.hosts(), "host"),
            Units.time(job.nanos),
            Units.percent(job.mpiPercent()));
  }

  /** What the profile lacks. */
  List<String> gaps() {
    List<String> gaps = new ArrayList<>();
    if (!job.failure.isEmpty()) {
      gaps.add("The job failed: " + job.failure);
    }
    Map<String, List<Integer>> byCall = new LinkedHashMap<>();
    for (Rank rank : job.ranks) {
      if (!rank.profile().closed()) {
        byCall
            .computeIfAbsent(rank.profile().unfinished(), _ -> new ArrayList<>())
            .add(rank.number());
      }
    }
    byCall.forEach(
        (call, ranks) ->
            gaps.add(
                "The profile of %s ends before close, %s."
                    .formatted(
                        named(ranks),
                        call.isEmpty() ? "outside MPI" : "in an unfinished " + call)));
    if (!job.missing.isEmpty()) {
      gaps.add("No profile came from " + named(job.missing) + ".");
    }
    return gaps;
  }

  String imbalance() {
    if (job.ranks.size() == 1) {
      return "Load imbalance: none, with one rank.";
    }
    Rank busiest = job.most(RankProfile::outsideNanos);
    Rank idlest = job.most(profile -> -profile.outsideNanos());
    long late = Math.max(LEAST_LATE_NANOS, (long) (LATE * job.nanos));
    boolean joined = job.ranks.stream().anyMatch(rank -> rank.start() - job.start > late);
    return "Load imbalance: %s. Time outside MPI is %s at most (rank %s), %s on average, and %s at least (rank %s).%s"
        .formatted(
            Units.percent(job.imbalancePercent()),
            Units.time(busiest.profile().outsideNanos()),
            busiest.number(),
            Units.time(job.mean(RankProfile::outsideNanos)),
            Units.time(idlest.profile().outsideNanos()),
            idlest.number(),
            joined ? " Some ranks joined late, which this counts as imbalance." : "");
  }

  String pauses() {
    if (job.sum(profile -> profile.pauses().count()) == 0) {
      return "GC pauses: none.";
    }
    Rank most = job.most(profile -> profile.pauses().nanos() + profile.pauses().count());
    Rank longest = job.most(profile -> profile.pauses().longestNanos());
    RankProfile.Pauses pauses = most.profile().pauses();
    return "GC pauses: rank %s lost most, %s in %s (%s of its time). The longest took %s (rank %s)."
        .formatted(
            most.number(),
            Tables.pauseTime(pauses.nanos()),
            Text.count(pauses.count(), "pause"),
            Units.percent(Units.percent(pauses.nanos(), most.profile().nanos())),
            Tables.pauseTime(longest.profile().pauses().longestNanos()),
            longest.number());
  }

  /** Ascending ranks, as in "ranks 0-3, 7". */
  private static String named(List<Integer> ranks) {
    StringJoiner ranges = new StringJoiner(", ", ranks.size() == 1 ? "rank " : "ranks ", "");
    int next = 0;
    for (int shown = 0; shown < MAX_RANGES && next < ranks.size(); shown++) {
      int first = ranks.get(next++);
      int last = first;
      while (next < ranks.size() && ranks.get(next) == last + 1) {
        last = ranks.get(next++);
      }
      ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
    }
    return ranges + (next < ranks.size() ? " and " + (ranks.size() - next) + " more" : "");
  }
}
