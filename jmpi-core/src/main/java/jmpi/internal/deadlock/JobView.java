package jmpi.internal.deadlock;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Transfer;
import jmpi.internal.bootstrap.Snapshot.Use;
import jmpi.internal.bootstrap.Snapshot.Wait;
import jmpi.internal.deadlock.WatchedJob.Stage;

/** What every rank is doing, with equal ranks on one line, and the messages that nobody took. */
final class JobView {
  private static final int MOST_THREADS = 4;
  private static final int MOST_UNRECEIVED = 10;

  /** Fewer ranks than this read better with their peers spelled out. */
  private static final int FEWEST_RELATIVE = 3;

  private static final String NEXT_LINE = "\n      ";

  private final Survey survey;
  private final int firstSize;
  private final Set<Integer> holdingJob;

  /** The ranks below {@code firstSize} are shown though they may not have called init. */
  JobView(Survey survey, int firstSize) {
    this.survey = survey;
    this.firstSize = firstSize;
    holdingJob = survey.holdingJob().keySet();
  }

  /** Lines that each begin with a line break. */
  String text() {
    return ranks() + unreceived();
  }

  private String ranks() {
    Set<Integer> all = new TreeSet<>(survey.stages.keySet());
    IntStream.range(0, firstSize).forEach(all::add);
    Map<String, Integer> sharers = new HashMap<>();
    for (int rank : all) {
      Stream.of(state(rank, false), state(rank, true))
          .distinct()
          .forEach(state -> sharers.merge(state, 1, Integer::sum));
    }
    Map<String, List<Integer>> lines = new LinkedHashMap<>();
    for (int rank : all) {
      String absolute = state(rank, false);
      String relative = state(rank, true);
      int folded = sharers.getOrDefault(relative, 0);
      boolean folds = folded >= FEWEST_RELATIVE && folded > sharers.getOrDefault(absolute, 0);
      lines.computeIfAbsent(folds ? relative : absolute, _ -> new ArrayList<>()).add(rank);
    }
    StringBuilder text = new StringBuilder();
    lines.forEach((state, ranks) -> text.append("\n  " + Ranges.of(ranks) + ": " + state));
    return text.toString();
  }

  private String state(int rank, boolean relative) {
    Stage stage = survey.stages.get(rank);
    Snapshot snapshot = survey.snapshots.get(rank);
    if (stage == null) {
      return "not yet in init";
    }
    if (stage == Stage.EXITED) {
      return "exited";
    }
    if (snapshot == null
        && IntStream.range(0, firstSize).anyMatch(other -> !survey.stages.containsKey(other))) {
      return "in init, which waits for all ranks";
    }
    if (snapshot == null) {
      return "no answer: stopped, paused, or busy inside the library";
    }
    List<String> lines = new ArrayList<>();
    if (!snapshot.closedAt().isEmpty()) {
      boolean known = !snapshot.closedAt().equals(Snapshot.UNKNOWN_PLACE);
      lines.add(known ? "finished: closed MPI at " + snapshot.closedAt() : "finished");
    } else if (snapshot.mainHasEnded() && snapshot.waits().isEmpty()) {
      lines.add("main has ended without closing MPI");
    }
    Wording wording = new Wording(rank, relative);
    snapshot.waits().forEach(wait -> lines.add(wording.of(wait)));
    List<Activity> others = holdingJob.contains(rank) ? worthShowing(snapshot) : List.of();
    boolean named = lines.size() + others.size() > 1;
    others.forEach(other -> lines.add(Wording.of(other, named)));
    int more = lines.size() - MOST_THREADS;
    return lines.stream().limit(MOST_THREADS).collect(Collectors.joining(NEXT_LINE))
        + (more > 0 ? NEXT_LINE + "and " + more + " more threads" : "");
  }

  /** The threads that might act come first. An idle one matters only if it keeps a JVM alive. */
  private static List<Activity> worthShowing(Snapshot rank) {
    boolean lingers = rank.mainHasEnded() && rank.waits().isEmpty();
    return rank.others().stream()
        .filter(thread -> lingers ? !thread.daemon() : thread.isActive() || thread.inProgram())
        .sorted(Comparator.comparing(Activity::stance))
        .toList();
  }

  private String unreceived() {
    List<String> near = new ArrayList<>();
    List<String> far = new ArrayList<>();
    survey.snapshots.forEach(
        (rank, snapshot) -> {
          for (Transfer message : snapshot.unreceived()) {
            boolean shown = isAwaitedBySender(rank, message);
            String held =
                "rank " + rank + " has a message " + new Wording(rank, false).envelope(message);
            nearMiss(message, snapshot.waits())
                .ifPresentOrElse(
                    why -> near.add("near miss: " + held + ", but " + why),
                    () -> {
                      if (!shown) {
                        far.add(held + " that it has not received");
                      }
                    });
          }
        });
    List<String> all = Stream.concat(near.stream(), far.stream()).toList();
    return all.stream()
            .limit(MOST_UNRECEIVED)
            .map(line -> "\n  " + line)
            .collect(Collectors.joining())
        + (all.size() > MOST_UNRECEIVED ? "\n  and more such messages" : "");
  }

  /** Such a message is in its sender's line already. */
  private boolean isAwaitedBySender(int receiver, Transfer message) {
    return survey.waitsOf(message.peer()).stream()
        .flatMap(wait -> wait.transfers().stream())
        .anyMatch(
            sent -> sent.outgoing() && sent.peer() == receiver && sent.tag() == message.tag());
  }

  /** The one thing in which a message is not what a waiting receive wants. */
  private static Optional<String> nearMiss(Transfer message, List<Wait> waits) {
    return waits.stream()
        .flatMap(wait -> wait.transfers().stream())
        .filter(wanted -> wanted.use() == Use.MESSAGE && !wanted.outgoing())
        .filter(wanted -> message.differencesFrom(wanted) == 1)
        .findFirst()
        .map(
            wanted -> {
              if (!wanted.context().equals(message.context())) {
                return "waits on another communicator, " + wanted.communicator();
              }
              return wanted.tag() != Snapshot.ANY && wanted.tag() != message.tag()
                  ? "waits for tag " + wanted.tag()
                  : "waits for rank " + wanted.member();
            });
  }
}
