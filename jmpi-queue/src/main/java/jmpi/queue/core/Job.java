package jmpi.queue.core;

import java.util.Map;
import java.util.OptionalInt;

/** One job of a queue. Times are in milliseconds. */
public final class Job {
  public enum State {
    WAITING,
    RUNNING,
    SAVING,
    CANCELLING,
    DONE,
    FAILED,
    TIMED_OUT,
    CANCELLED
  }

  final int id;
  final JobSpec spec;
  final long submitted;
  State state = State.WAITING;
  int status;

  /** What it holds while it runs, and afterwards what it last held. */
  Map<String, Integer> slots = Map.of();

  int size;

  /** The size that a resize is to give it, or 0. */
  int goal;

  int runs;
  int resizes;

  /** The most ranks that its program takes, or 0 while it is not known to be malleable. */
  int ceiling;

  int failedResizes;
  long lastResize;
  long stopAsked;
  boolean killed;

  /** When it last began to wait or to run, or ended. */
  long since;

  long waited;
  long ran;

  Job(int id, JobSpec spec, long now) {
    this.id = id;
    this.spec = spec;
    submitted = now;
    since = now;
  }

  public int id() {
    return id;
  }

  public JobSpec spec() {
    return spec;
  }

  public State state() {
    return state;
  }

  /** Whether it has a process, and so holds slots. */
  public boolean isActive() {
    return state == State.RUNNING || state == State.SAVING || state == State.CANCELLING;
  }

  public boolean hasEnded() {
    return state != State.WAITING && !isActive();
  }

  /** Whether it was asked to end and has run out of time for that. */
  public boolean isKilled() {
    return killed;
  }

  public OptionalInt status() {
    return hasEnded() ? OptionalInt.of(status) : OptionalInt.empty();
  }

  /** The slots that it holds, by host. */
  public Map<String, Integer> slots() {
    return isActive() ? slots : Map.of();
  }

  /** Its present number of ranks, or its last. */
  public int size() {
    return size;
  }

  public OptionalInt goal() {
    return goal == 0 ? OptionalInt.empty() : OptionalInt.of(goal);
  }

  /** How often it has been started. */
  public int runs() {
    return runs;
  }

  public int resizes() {
    return resizes;
  }

  public long submitted() {
    return submitted;
  }

  /** When its present run began, or when it ended. */
  public long since() {
    return since;
  }

  public long waited(long now) {
    return waited + (state == State.WAITING ? now - since : 0);
  }

  public long ran(long now) {
    return ran + (isActive() ? now - since : 0);
  }

  void enter(State next, long now) {
    waited = waited(now);
    ran = ran(now);
    since = now;
    state = next;
    goal = 0;
    ceiling = 0;
    failedResizes = 0;
    killed = false;
  }
}
