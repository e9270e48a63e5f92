package jmpi.launcher.profile;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import jmpi.internal.profile.RankProfile;

/** The profiles of a job's ranks, and what follows from them together. */
public final class JobProfile {
  final String command;
  final String failure;
  final List<Rank> ranks;
  final List<Integer> missing;
  final List<CallTotal> calls;
  final List<CallTotal> sites;

  /** When the first rank's init returned, by jmpirun's clock. */
  final long start;

  final long nanos;

  /**
   * Takes at least one rank.
   *
   * @param failure why the job failed, or empty
   * @param missing the ranks that used MPI, but sent no profile
   */
  public JobProfile(String command, String failure, List<Rank> ranks, List<Integer> missing) {
    this.command = command;
    this.failure = failure;
    this.ranks = ranks.stream().sorted(Comparator.comparingInt(Rank::number)).toList();
    this.missing = missing;
    calls = CallTotal.of(ranks, RankProfile::calls);
    sites = CallTotal.of(ranks, RankProfile::sites);
    start = ranks.stream().mapToLong(Rank::start).min().orElseThrow();
    nanos = ranks.stream().mapToLong(Rank::end).max().orElseThrow() - start;
  }

  long sum(ToLongFunction<RankProfile> figure) {
    return ranks.stream().map(Rank::profile).mapToLong(figure).sum();
  }

  long mean(ToLongFunction<RankProfile> figure) {
    return sum(figure) / ranks.size();
  }

  /** The first rank with the greatest value. */
  Rank most(ToLongFunction<RankProfile> figure) {
    return ranks.stream()
        .max(Comparator.comparingLong(rank -> figure.applyAsLong(rank.profile())))
        .orElseThrow();
  }

  double mpiPercent() {
    return Units.percent(sum(RankProfile::insideNanos), sum(RankProfile::nanos));
  }

  /** By how much the rank that spent longest outside MPI exceeds the mean. */
  double imbalancePercent() {
    long mean = mean(RankProfile::outsideNanos);
    return Units.percent(most(RankProfile::outsideNanos).profile().outsideNanos() - mean, mean);
  }

  long hosts() {
    return ranks.stream().map(Rank::host).distinct().count();
  }

  long clockErrorNanos() {
    return ranks.stream()
        .map(Rank::clock)
        .distinct()
        .mapToLong(HostClock::errorNanos)
        .max()
        .orElse(0);
  }

  boolean isComplete() {
    return failure.isEmpty()
        && missing.isEmpty()
        && ranks.stream().allMatch(rank -> rank.profile().closed());
  }
}
