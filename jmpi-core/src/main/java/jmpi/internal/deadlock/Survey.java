package jmpi.internal.deadlock;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Traffic;
import jmpi.internal.bootstrap.Snapshot.Wait;
import jmpi.internal.deadlock.WatchedJob.Stage;

/** One round of snapshots, and what can be concluded from it. */
final class Survey {
  final SortedMap<Integer, Stage> stages;
  final SortedSet<Integer> asked;
  final SortedMap<Integer, Snapshot> snapshots = new TreeMap<>();

  Survey(SortedMap<Integer, Stage> stages, Set<Integer> ranks) {
    this.stages = new TreeMap<>(stages);
    asked = new TreeSet<>(ranks);
    asked.removeIf(this::hasExited);
  }

  boolean isComplete() {
    return snapshots.keySet().containsAll(asked);
  }

  /** What this survey says of some ranks alone. */
  Survey of(Set<Integer> ranks) {
    Survey part = new Survey(stages, ranks);
    part.stages.keySet().retainAll(ranks);
    part.snapshots.putAll(snapshots);
    part.snapshots.keySet().retainAll(ranks);
    return part;
  }

  /** Whether a rank can start no more communication. */
  boolean hasClosed(int rank) {
    return stages.getOrDefault(rank, Stage.OPEN) != Stage.OPEN;
  }

  /** Whether a rank has closed, or waits to in a facade, whose Finalize is a barrier. */
  boolean hasFinished(int rank) {
    return hasClosed(rank)
        || waitsOf(rank).stream().anyMatch(wait -> wait.activity().call().equals("Finalize"));
  }

  List<Wait> waitsOf(int rank) {
    Snapshot snapshot = snapshots.get(rank);
    return snapshot == null ? List.of() : snapshot.waits();
  }

  Stream<Wait> waits() {
    return open().values().stream().flatMap(snapshot -> snapshot.waits().stream());
  }

  /** The snapshots of the ranks that have not closed. */
  SortedMap<Integer, Snapshot> open() {
    SortedMap<Integer, Snapshot> open = new TreeMap<>(snapshots);
    open.keySet().removeIf(this::hasClosed);
    return open;
  }

  /** The ranks that keep the job from ending: the open ones, or after the last of those, all. */
  SortedMap<Integer, Snapshot> holdingJob() {
    return stages.containsValue(Stage.OPEN) ? open() : snapshots;
  }

  /** Whether every rank that keeps the job from ending is blocked, and no message is on its way. */
  boolean isStandstill() {
    // With neither a wait nor a thread to keep it alive, the job is just about to end.
    boolean held =
        waits().findAny().isPresent()
            || holdingJob().values().stream()
                .flatMap(rank -> rank.others().stream())
                .anyMatch(thread -> !thread.daemon());
    return held
        && stages.keySet().stream().allMatch(rank -> hasExited(rank) || snapshots.containsKey(rank))
        && holdingJob().values().stream().allMatch(Survey::isBlocked)
        && (open().isEmpty() || isQuiet());
  }

  /**
   * The largest set of eligible ranks that wait only for one another, and have no thread that might
   * yet send. Whatever the other ranks do, no message can free these.
   */
  SortedSet<Integer> knot(IntPredicate eligible) {
    SortedMap<Integer, Snapshot> knot = open();
    knot.keySet().removeIf(rank -> !eligible.test(rank));
    knot.values()
        .removeIf(
            rank ->
                rank.waits().isEmpty()
                    || rank.waits().stream().anyMatch(Wait::held)
                    || !isBlocked(rank)
                    || !isAtRest(rank));
    while (knot.values().removeIf(rank -> !knot.keySet().containsAll(rank.awaited()))) {
      // Who waits for a rank that may go on may go on too.
    }
    return of(knot.keySet()).isQuiet() ? new TreeSet<>(knot.keySet()) : new TreeSet<>();
  }

  /** Whether a rank has begun or ended no call, and passed no frame, since an earlier round. */
  boolean isUnchanged(int rank, Survey earlier) {
    Snapshot now = snapshots.get(rank);
    Snapshot then = earlier.snapshots.get(rank);
    return now != null
        && then != null
        && now.traffic().equals(then.traffic())
        && now.waits().equals(then.waits())
        && (hasClosed(rank) || now.progress() == then.progress());
  }

  /** Whether none of a rank's other threads has run since an earlier round, or will by itself. */
  boolean hasRested(int rank, Survey earlier) {
    Snapshot now = snapshots.get(rank);
    Snapshot then = earlier.snapshots.get(rank);
    return now != null && then != null && isAtRest(now) && now.others().equals(then.others());
  }

  private boolean hasExited(int rank) {
    return stages.get(rank) == Stage.EXITED;
  }

  private static boolean isAtRest(Snapshot rank) {
    return rank.others().stream().noneMatch(Activity::isActive);
  }

  private static boolean isBlocked(Snapshot rank) {
    if (!rank.waits().isEmpty()) {
      return rank.waits().stream().allMatch(Wait::needsPeer);
    }
    // Main may have left the work to other threads. Those that outlive the library do none.
    return isAtRest(rank)
        || (rank.mainHasEnded()
            && (!rank.closedAt().isEmpty()
                || rank.others().stream().noneMatch(each -> each.isActive() && each.inProgram())));
  }

  /** Whether all frames between the ranks that answered have been written, and read. */
  private boolean isQuiet() {
    Map<List<Integer>, Integer> underWay = new HashMap<>();
    snapshots.forEach(
        (rank, snapshot) -> {
          for (Traffic traffic : snapshot.traffic()) {
            if (snapshots.containsKey(traffic.peer())) {
              underWay.merge(List.of(rank, traffic.peer()), traffic.sent(), Integer::sum);
              underWay.merge(List.of(traffic.peer(), rank), -traffic.received(), Integer::sum);
            }
          }
        });
    return snapshots.values().stream().noneMatch(Snapshot::writing)
        && underWay.values().stream().allMatch(frames -> frames == 0);
  }
}
