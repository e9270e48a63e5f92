package jmpi.launcher.diagnosis;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Traffic;
import jmpi.internal.bootstrap.Snapshot.Wait;
import jmpi.launcher.observe.ObservedJob.Stage;

/** One round of snapshots, and what can be concluded from it. */
final class Survey {
  final SortedMap<Integer, Stage> stages;
  final SortedMap<Integer, Snapshot> snapshots = new TreeMap<>();

  Survey(SortedMap<Integer, Stage> stages) {
    this.stages = new TreeMap<>(stages);
  }

  /** Whether every rank that still runs has answered. */
  boolean isComplete() {
    return stages.entrySet().stream()
        .allMatch(rank -> rank.getValue() == Stage.EXITED || snapshots.containsKey(rank.getKey()));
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

  /** The snapshots of the ranks that have not closed. */
  SortedMap<Integer, Snapshot> open() {
    SortedMap<Integer, Snapshot> open = new TreeMap<>(snapshots);
    open.keySet().removeIf(this::hasClosed);
    return open;
  }

  /** Whether each rank has closed or waits for a message, and no message is on its way. */
  boolean isStandstill() {
    Collection<Snapshot> open = open().values();
    return isComplete()
        && !open.isEmpty()
        && open.stream().allMatch(Survey::isBlocked)
        && snapshots.values().stream().noneMatch(Snapshot::writing)
        && isBalanced();
  }

  boolean hasOtherThreads() {
    return open().values().stream().anyMatch(snapshot -> !snapshot.others().isEmpty());
  }

  Stream<Wait> waits() {
    return open().values().stream().flatMap(snapshot -> snapshot.waits().stream());
  }

  /** The calls that would have returned, did {@code --check} not hold them. */
  List<Wait> heldCalls() {
    return waits().filter(Wait::held).toList();
  }

  /** Whether no call has begun or ended, and no frame has passed, since an earlier round. */
  boolean isUnchangedSince(Survey earlier) {
    return stages.equals(earlier.stages)
        && snapshots.entrySet().stream()
            .allMatch(
                rank -> {
                  Snapshot now = rank.getValue();
                  Snapshot then = earlier.snapshots.get(rank.getKey());
                  return then != null
                      && now.traffic().equals(then.traffic())
                      && now.waits().equals(then.waits())
                      && (hasClosed(rank.getKey()) || now.progress() == then.progress());
                });
  }

  private static boolean isBlocked(Snapshot snapshot) {
    return !snapshot.waits().isEmpty() && snapshot.waits().stream().allMatch(Wait::needsPeer);
  }

  /** A rank that has exited left only once its frames had, and nobody has its counts. */
  private boolean isBalanced() {
    Map<List<Integer>, Integer> underWay = new HashMap<>();
    snapshots.forEach(
        (rank, snapshot) -> {
          for (Traffic traffic : snapshot.traffic()) {
            if (stages.get(traffic.peer()) != Stage.EXITED) {
              underWay.merge(List.of(rank, traffic.peer()), traffic.sent(), Integer::sum);
              underWay.merge(List.of(traffic.peer(), rank), -traffic.received(), Integer::sum);
            }
          }
        });
    return underWay.values().stream().allMatch(frames -> frames == 0);
  }
}
