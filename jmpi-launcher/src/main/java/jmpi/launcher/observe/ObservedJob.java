package jmpi.launcher.observe;

import java.net.ProtocolException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.deadlock.WatchedJob;

/**
 * A running job as its observers see it. It learns of ranks from their frames, however many come.
 */
public final class ObservedJob implements WatchedJob {
  private final Consumer<Frame> toRank;
  private final Consumer<String> terminal;
  private final Map<String, JobObserver> observers = new LinkedHashMap<>();
  private final Map<Integer, Integer> hostOfRank = new HashMap<>();
  private final SortedMap<Integer, Stage> stages = new TreeMap<>();

  /** A job in which {@code toRank} sends a frame to the rank that it names. */
  public ObservedJob(Consumer<Frame> toRank, Consumer<String> terminal) {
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
      byte[] body = new FieldWriter().text(topic).bytes(question).toBytes();
      toRank.accept(new Frame(FrameKind.ASK, rank, body));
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

  /** Looks at any frame from an agent. Returns whether it was for the observers alone. */
  public boolean take(int host, Frame frame) throws ProtocolException {
    switch (frame.kind()) {
      case JOIN -> {
        hostOfRank.put(frame.rank(), host);
        reach(frame.rank(), Stage.OPEN);
      }
      case CLOSED -> reach(frame.rank(), Stage.CLOSED);
      case EXITED -> reach(frame.rank(), Stage.EXITED);
      case REPORT -> {
        FieldReader body = frame.fields();
        JobObserver observer = observers.get(body.text());
        if (observer != null) {
          observer.received(frame.rank(), body.bytes());
        }
        return true;
      }
      default -> {}
    }
    return false;
  }

  /** Notes that a host is gone, and its ranks with it. */
  public void lose(int host) {
    hostOfRank.forEach(
        (rank, itsHost) -> {
          if (itsHost == host) {
            reach(rank, Stage.EXITED);
          }
        });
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
    if (hostOfRank.containsKey(rank)) {
      stages.put(rank, stage);
    }
  }
}
