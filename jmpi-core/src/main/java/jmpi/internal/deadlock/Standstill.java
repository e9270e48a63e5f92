package jmpi.internal.deadlock;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Stance;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Wait;

/** Ranks that have stood still from one survey to the next. */
public final class Standstill {
  private enum Extent {
    /** The whole job, for good. */
    CERTAIN,
    /** The whole job, unless one of the program's threads acts. */
    LIKELY,
    /**
     * Some ranks. One of the others may yet revoke their communicator, or has work worth saving.
     */
    PARTIAL
  }

  private final Survey survey;
  private final Extent extent;

  private Standstill(Survey survey, Extent extent) {
    this.survey = survey;
    this.extent = extent;
  }

  static Optional<Standstill> between(Survey earlier, Survey later) {
    if (earlier.isStandstill()
        && later.isStandstill()
        && later.stages.equals(earlier.stages)
        && later.snapshots.keySet().stream().allMatch(rank -> later.isUnchanged(rank, earlier))) {
      boolean certain =
          later.holdingJob().entrySet().stream()
              .allMatch(
                  rank -> later.hasRested(rank.getKey(), earlier) && isExplained(rank.getValue()));
      return Optional.of(new Standstill(later, certain ? Extent.CERTAIN : Extent.LIKELY));
    }
    Set<Integer> knot =
        later.knot(rank -> later.isUnchanged(rank, earlier) && later.hasRested(rank, earlier));
    return knot.isEmpty()
        ? Optional.empty()
        : Optional.of(new Standstill(later.of(knot), Extent.PARTIAL));
  }

  /**
   * Whether a rank waits for a message, or has only threads left that nobody will end. One that
   * merely waits on a lock or a latch may be waiting for a signal handler, or for native code.
   */
  private static boolean isExplained(Snapshot rank) {
    return !rank.waits().isEmpty()
        || (rank.mainHasEnded()
            && rank.others().stream()
                .anyMatch(thread -> !thread.daemon() && thread.stance() == Stance.DORMANT));
  }

  /** Whether the job can never end by itself. */
  public boolean isCertain() {
    return extent == Extent.CERTAIN;
  }

  public Stream<Wait> waits() {
    return survey.waits();
  }

  /** The calls that would have returned, did {@code --check} not hold them. */
  public List<Wait> heldCalls() {
    return waits().filter(Wait::held).toList();
  }

  public boolean isToFinishedRank(Transfer transfer) {
    return survey.hasFinished(transfer.peer());
  }

  /** Equal where a job stands at the same lines again, which is worth only one warning. */
  public String places() {
    Stream<Activity> threads =
        isInLibrary()
            ? waits().map(Wait::activity)
            : survey.snapshots.values().stream()
                .flatMap(rank -> rank.mainHasEnded() ? Stream.empty() : rank.others().stream());
    return threads.map(Activity::place).distinct().sorted().collect(Collectors.joining(" "));
  }

  /** The whole report, which begins with "warning" unless it is certain. */
  public String text() {
    return (isCertain() ? "" : "warning: ") + headline() + view();
  }

  /** Each rank's state and the cause, as lines that each begin with a line break. */
  public String view() {
    return new JobView(survey, 0).text() + new Causes(survey).text();
  }

  private String headline() {
    if (extent == Extent.PARTIAL) {
      return "deadlock: %s blocked for good, while the other ranks go on"
          .formatted(Ranges.with(survey.stages.keySet(), "is", "are"));
    }
    if (!isInLibrary() && survey.holdingJob().values().stream().allMatch(Snapshot::mainHasEnded)) {
      return isCertain()
          ? "main has ended, but a thread that it left behind would keep the job alive for ever"
          : "main has ended, but the job goes on until these threads have ended too";
    }
    return isCertain()
        ? "deadlock: no rank can go on"
        : "every rank is blocked, and only another thread could still end the wait";
  }

  private boolean isInLibrary() {
    return waits().findAny().isPresent();
  }
}
