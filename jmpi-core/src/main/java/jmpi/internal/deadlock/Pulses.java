package jmpi.internal.deadlock;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.deadlock.WatchedJob.Stage;

/** Learns which ranks have stalled, by a question that costs a rank next to nothing. */
final class Pulses {
  /** The pulse that a rank last gave while it slept, and the first and last round that it did. */
  private record Sleep(int pulse, int firstRound, int lastRound) {}

  private final WatchedJob job;
  private final Map<Integer, Sleep> sleeps = new HashMap<>();
  private int round;

  Pulses(WatchedJob job) {
    this.job = job;
  }

  void ask() {
    round++;
    for (Map.Entry<Integer, Stage> rank : job.stages().entrySet()) {
      if (rank.getValue() != Stage.EXITED) {
        job.ask(rank.getKey(), Snapshot.PULSE_TOPIC, new byte[0]);
      }
    }
  }

  /** Takes an answer, and gives the number of rounds for which the rank has stalled. */
  int received(int rank, int pulse) {
    if (pulse == Snapshot.AWAKE) {
      return 0;
    }
    Sleep before = sleeps.get(rank);
    int firstRound = before != null && before.pulse == pulse ? before.firstRound : round;
    sleeps.put(rank, new Sleep(pulse, firstRound, round));
    return round - firstRound;
  }

  /** Whether all ranks that keep the job from ending have stalled. */
  boolean haveAllStalled() {
    Stage holding = job.stages().containsValue(Stage.OPEN) ? Stage.OPEN : Stage.CLOSED;
    boolean any = false;
    for (Map.Entry<Integer, Stage> rank : job.stages().entrySet()) {
      if (rank.getValue() == holding) {
        if (!hasStalled(rank.getKey())) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  /** The open ranks that have stalled. */
  Set<Integer> stalled() {
    Set<Integer> stalled = new TreeSet<>();
    for (Map.Entry<Integer, Stage> rank : job.stages().entrySet()) {
      if (rank.getValue() == Stage.OPEN && hasStalled(rank.getKey())) {
        stalled.add(rank.getKey());
      }
    }
    return stalled;
  }

  private boolean hasStalled(int rank) {
    Sleep sleep = sleeps.get(rank);
    return sleep != null && sleep.lastRound == round && sleep.firstRound < round;
  }
}
