package jmpi.launcher.observe;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;
import jmpi.internal.deadlock.WatchedJob;

/**
 * A running job as its observers see it. It learns of ranks from their messages, however many come.
 */
public final class ObservedJob implements WatchedJob {
  private final BiConsumer<Integer, ToRank> toRank;
  private final Consumer<String> terminal;
  private final Map<String, JobObserver> observers = new LinkedHashMap<>();
  private final Map<Integer, List<Integer>> ranksOfHost = new HashMap<>();
  private final SortedMap<Integer, Stage> stages = new TreeMap<>();

  /** A job in which {@code toRank} sends a message to a rank. */
  public ObservedJob(BiConsumer<Integer, ToRank> toRank, Consumer<String> terminal) {
    this.toRank = toRank;
    this.terminal = terminal;
  }

  /** Adds an observer, before the job runs. */
  public void add(JobObserver observer) {
    observers.put(observer.topic(), observer);
  }

  @Override
  public SortedMap<Integer, Stage> stages() {
    return Collections.unmodifiableSortedMap(stages);
  }

  @Override
  public void ask(int rank, String topic, byte[] question) {
    if (stages.getOrDefault(rank, Stage.EXITED) != Stage.EXITED) {
      toRank.accept(rank, new ToRank.Ask(topic, question));
    }
  }

  /** Asks every rank. */
  public void askAll(String topic, byte[] question) {
    stages.keySet().forEach(rank -> ask(rank, topic, question));
  }

  /** Prints a message of jmpirun's own. */
  public void say(String message) {
    terminal.accept(message);
  }

  /** Looks at a message from a rank on a host. */
  public void take(int host, int rank, FromRank message) throws ProtocolException {
    if (message instanceof FromRank.Joined) {
      ranksOfHost.computeIfAbsent(host, _ -> new ArrayList<>()).add(rank);
      stages.put(rank, Stage.OPEN);
    } else if (message instanceof FromRank.Closed) {
      reach(rank, Stage.CLOSED);
    } else if (message instanceof FromRank.Exited) {
      reach(rank, Stage.EXITED);
    } else if (message instanceof FromRank.Report report) {
      JobObserver observer = observers.get(report.topic());
      if (observer != null) {
        observer.received(rank, report.data());
      }
    }
  }

  /** Notes that a host is gone, and its ranks with it. */
  public void lose(int host) {
    ranksOfHost.getOrDefault(host, List.of()).forEach(rank -> reach(rank, Stage.EXITED));
  }

  /** See {@link JobObserver#tick}. */
  public void tick() {
    for (JobObserver observer : observers.values()) {
      observer.tick();
    }
  }

  /** See {@link JobObserver#finish}. */
  public void finish() {
    for (JobObserver observer : observers.values()) {
      observer.finish();
    }
  }

  private void reach(int rank, Stage stage) {
    stages.replace(rank, stage);
  }
}
