package jmpi.internal.deadlock;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.internal.bootstrap.Snapshot.Wait;

/** Why a job stands still: the finished ranks that others wait for, or a cycle of waits. */
final class Causes {
  private static final int MOST_CYCLE_STEPS = 8;

  private final Survey survey;

  Causes(Survey survey) {
    this.survey = survey;
  }

  /** Lines that each begin with a line break. */
  String text() {
    if (survey.waits().findAny().isEmpty()) {
      return survey.holdingJob().values().stream().anyMatch(Snapshot::mainHasEnded)
          ? "\n  A JVM lives as long as any thread that is not a daemon. Before main ends, shut down"
              + "\n  the executor or cancel the timer that such a thread belongs to."
          : "";
    }
    String finished = finished();
    return finished.isEmpty() ? cycle().orElseGet(this::nobodySends) : finished;
  }

  private String finished() {
    SortedSet<Integer> awaited = new TreeSet<>();
    SortedSet<Integer> waiting = new TreeSet<>();
    for (int rank : survey.open().keySet()) {
      for (int peer : survey.hasFinished(rank) ? Set.<Integer>of() : awaitedBy(rank)) {
        if (survey.hasFinished(peer)) {
          awaited.add(peer);
          waiting.add(rank);
        }
      }
    }
    return awaited.isEmpty()
        ? ""
        : "\n  cause: %s for %s already finished%s"
            .formatted(
                Ranges.with(waiting, "waits", "wait"),
                Ranges.of(awaited) + (awaited.size() == 1 ? ", which has" : ", which have"),
                hint(awaited));
  }

  private String hint(Set<Integer> finished) {
    return finished.stream().noneMatch(this::hasClosedItself)
        ? ""
        : "\n  A rank also closes MPI when an exception leaves its try (Mpi ...) block. If the program"
            + "\n  catches it further out, call abort there, or let it escape main, to end the job.";
  }

  /** The ranks of {@code Mpi.run} are closed for them, and what they throw is never lost. */
  private boolean hasClosedItself(int rank) {
    Snapshot snapshot = survey.snapshots.get(rank);
    return survey.hasClosed(rank)
        && (snapshot == null || !snapshot.closedAt().equals(Snapshot.UNKNOWN_PLACE));
  }

  private String nobodySends() {
    List<Integer> finished = survey.stages.keySet().stream().filter(survey::hasFinished).toList();
    return finished.isEmpty()
        ? "\n  cause: every rank waits, so none is left to send"
        : "\n  cause: %s already finished, and all others wait%s"
            .formatted(Ranges.with(finished, "has", "have"), hint(Set.copyOf(finished)));
  }

  /** Whom a rank waits for. Ranks in the same collective only pass the wait on, and are skipped. */
  private Set<Integer> awaitedBy(int rank) {
    Set<Integer> awaited = new TreeSet<>();
    for (Wait wait : survey.waitsOf(rank)) {
      // A lock is granted by its target, but held by some other rank.
      if (!wait.activity().call().startsWith("lock")) {
        wait.transfers().forEach(transfer -> awaited.add(endOf(wait, transfer)));
      }
    }
    awaited.remove(Snapshot.ANY);
    return awaited;
  }

  private int endOf(Wait wait, Transfer first) {
    Transfer transfer = first;
    Set<Integer> seen = new HashSet<>();
    while (transfer.use() == Use.COLLECTIVE && seen.add(transfer.peer())) {
      Optional<Transfer> next =
          survey.waitsOf(transfer.peer()).stream()
              .filter(other -> other.activity().call().equals(wait.activity().call()))
              .flatMap(other -> other.transfers().stream())
              .filter(other -> isSameCollective(other, first))
              .findFirst();
      if (next.isEmpty()) {
        return transfer.peer();
      }
      transfer = next.get();
    }
    return first.peer();
  }

  private static boolean isSameCollective(Transfer one, Transfer other) {
    return one.use() == other.use()
        && one.context().equals(other.context())
        && one.tag() == other.tag();
  }

  /** Drops the ranks that wait for none of the rest, after which any walk ends in a cycle. */
  private Optional<String> cycle() {
    SortedMap<Integer, Set<Integer>> awaited = new TreeMap<>();
    survey.open().keySet().forEach(rank -> awaited.put(rank, awaitedBy(rank)));
    do {
      awaited.values().forEach(peers -> peers.retainAll(awaited.keySet()));
    } while (awaited.values().removeIf(Set::isEmpty));
    if (awaited.isEmpty()) {
      return Optional.empty();
    }
    SequencedSet<Integer> walk = new LinkedHashSet<>();
    int rank = awaited.firstKey();
    while (walk.add(rank)) {
      rank = Objects.requireNonNull(awaited.get(rank)).iterator().next();
    }
    List<Integer> path = List.copyOf(walk);
    return Optional.of("\n  cause: " + describe(path.subList(path.indexOf(rank), path.size())));
  }

  private static String describe(List<Integer> cycle) {
    String start = "rank " + cycle.getFirst();
    if (cycle.size() == 1) {
      return start + " waits for itself";
    }
    int shown = cycle.size() > MOST_CYCLE_STEPS ? MOST_CYCLE_STEPS / 2 : cycle.size();
    StringBuilder text = new StringBuilder("a cycle: " + start + " waits for rank " + cycle.get(1));
    cycle.subList(2, shown).forEach(rank -> text.append(", which waits for rank ").append(rank));
    return shown == cycle.size()
        ? text + ", which waits for " + start
        : text + ", and so on through " + cycle.size() + " ranks back to " + start;
  }
}
