package jmpi.launcher.lifecycle;

import java.util.Optional;
import jmpi.internal.control.Supervision;
import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/** A job's state, and the failure that ends it: the first, unless that was only a consequence. */
final class Progress {
  /** How long a rank that lost a peer waits to see whether that peer's failure explains it. */
  private static final long CAUSE_MILLIS = 300;

  /** How much longer if the peer has closed, as it does when an exception unwinds its stack. */
  private static final long UNWINDING_MILLIS = 3000;

  /** How long agents get, beyond the ranks' grace period, to report that those have ended. */
  private static final long STOP_MILLIS = 2500;

  /** The same after a signal, when somebody is waiting. */
  private static final long INTERRUPTED_STOP_MILLIS = 800;

  /** A failure that another may yet explain, and the closed rank that its call needed. */
  private record Suspect(Failure failure, long sinceMillis, @Nullable Rank closedPeer) {}

  private final Effects effects;
  private final Hosts hosts;
  private JobState state = JobState.STARTING;
  private @Nullable Failure failure;
  private @Nullable Suspect suspect;
  private int closedPeer = World.NO_RANK;

  /** The rank whose exit is the failure, while its status is not known. */
  private @Nullable Rank exiting;

  private boolean interrupted;
  private long giveUpMillis;

  Progress(Hosts hosts, Effects effects) {
    this.hosts = hosts;
    this.effects = effects;
  }

  JobState state() {
    return state;
  }

  void reach(JobState next) {
    if (next.compareTo(state) > 0) {
      state = next;
    }
  }

  boolean isOver() {
    return state.isOver();
  }

  /** Whether ranks may still come, and still be told of those that go. */
  boolean isUnderWay() {
    return state == JobState.STARTING || state == JobState.RUNNING;
  }

  Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** The closed rank for want of which the job has failed, or {@link World#NO_RANK}. */
  int closedPeer() {
    return closedPeer;
  }

  /** Stops the job, unless it has failed before. */
  void fail(Failure first) {
    if (!isOver()) {
      Supervision rules = hosts.plan().supervision();
      boolean asked = first.status() == Failure.TERMINATED || first.status() == Failure.SAVED;
      int graceMillis = asked ? rules.signalGraceMillis() : rules.failureGraceMillis();
      failure = first;
      state = JobState.STOPPING;
      giveUpMillis = effects.nowMillis() + graceMillis + STOP_MILLIS;
      hosts.stopAll(graceMillis);
    }
  }

  /** Stops the job for a rank that has not closed and is on its way out. */
  void failByExiting(Rank rank, Failure unclosed) {
    if (!isOver()) {
      exiting = rank;
      fail(unclosed);
    }
  }

  /** Stops the job for a rank's exit, or completes the failure that was waiting for its status. */
  void failByExit(Rank rank, Failure exit, boolean killed) {
    if (rank.equals(exiting) && !killed) {
      failure = exit;
    } else {
      fail(exit);
    }
  }

  /** The ranks may have had the signal too, and so have failed the job with less grace. */
  void interrupt(int graceMillis) {
    failure = new Failure(1, "interrupted");
    exiting = null;
    interrupted = true;
    state = JobState.STOPPING;
    giveUpMillis = effects.nowMillis() + graceMillis + INTERRUPTED_STOP_MILLIS;
    hosts.stopAll(graceMillis);
  }

  /** Fails the job, unless another failure soon explains this one. */
  void suspect(Failure consequence, @Nullable Rank closed) {
    if (suspect == null) {
      suspect = new Suspect(consequence, effects.nowMillis(), closed);
    }
  }

  /** The ranks' last output may say why they failed. */
  void awaitOutput() {
    if (!interrupted) {
      giveUpMillis = Math.max(giveUpMillis, effects.nowMillis() + STOP_MILLIS);
    }
  }

  /** Does what the time, or the end of the last agent, has made due. */
  void advance() {
    if (suspect != null && !isOver() && (hosts.areDone() || isUnexplained(suspect))) {
      closedPeer = suspect.closedPeer == null ? World.NO_RANK : suspect.closedPeer.id;
      fail(suspect.failure);
    }
    if (state == JobState.STOPPING && effects.nowMillis() > giveUpMillis) {
      hosts.giveUp();
    }
    if (hosts.areDone()) {
      state = JobState.ENDED;
    }
  }

  private boolean isUnexplained(Suspect waiting) {
    Rank peer = waiting.closedPeer;
    boolean mayYetFail = peer != null && peer.state == RankState.CLOSED;
    return effects.nowMillis()
        > waiting.sinceMillis + CAUSE_MILLIS + (mayYetFail ? UNWINDING_MILLIS : 0);
  }
}
