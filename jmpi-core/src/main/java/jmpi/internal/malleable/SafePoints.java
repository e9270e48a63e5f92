package jmpi.internal.malleable;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import jmpi.Communicator;
import jmpi.Malleable.Outcome;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.ResizeControl;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.comm.Regroup;
import jmpi.internal.state.Registry;
import org.jspecify.annotations.Nullable;

/** Decides what to do at each safe point, by the votes of all ranks. */
final class SafePoints {
  private static final int SAVE = 1;
  private static final int STOP = 2;
  private static final int RESIZE = 4;
  private static final int TOO_SOON = 8;

  private final Job job;
  private final ResizeControl resizeControl;
  private final Rules rules;
  private final Registry state;
  private final Progress progress;
  private final PendingRequests pending;
  private final @Nullable Checkpoints checkpoints;
  private final IntervalTimer sinceResize;
  private final boolean spawned;
  private boolean resting;
  private boolean savedForStop;
  private Membership ranks;

  SafePoints(
      Communicator world,
      Rules rules,
      Registry state,
      Progress progress,
      PendingRequests pending,
      @Nullable Checkpoints checkpoints) {
    this.job = Regroup.job(world);
    this.resizeControl = ThreadResizeControl.of(job);
    this.rules = rules;
    this.state = state;
    this.progress = progress;
    this.pending = pending;
    this.checkpoints = checkpoints;
    spawned = Checkpoints.isSpawned(job);
    Settings settings = new Settings(job);
    sinceResize =
        new IntervalTimer(
            Collections.max(
                List.of(rules.pause(), settings.seconds("resize.interval", Duration.ZERO))),
            Math.max(rules.safePoints(), settings.number("resize.iterations", 0)));
    ranks = new Membership(world, world.duplicate());
  }

  Communicator world() {
    return ranks.world();
  }

  Membership ranks() {
    return ranks;
  }

  Outcome first() {
    boolean newcomer = resizeControl.isNewcomer();
    if (!newcomer) {
      requireAllowedSize();
    }
    resizeControl.declare(
        rules.min(), rules.max(), rules.best(), rules.step(), checkpoints != null);
    Outcome outcome =
        newcomer ? adopt(new Resize(ranks, resizeControl, state, progress).join()) : begin();
    if (checkpoints != null) {
      checkpoints.restart();
    }
    return outcome;
  }

  Outcome next() {
    progress.safePoints++;
    int vote = vote();
    // No reduction is quicker than the sum of one double.
    if (ranks.own().allReduce((vote & ~TOO_SOON) != 0 ? 1.0 : 0.0, Op.SUM) == 0) {
      return Outcome.UNCHANGED;
    }
    int votes = ranks.own().allReduce(vote, Op.BITWISE_OR);
    boolean saves = (votes & (SAVE | STOP)) != 0;
    boolean resizes = (votes & (RESIZE | TOO_SOON)) == RESIZE;
    if (resizes || (saves && checkpoints != null)) {
      ranks.requireNoMessageUnderWay();
    }
    if (saves) {
      save((votes & STOP) != 0);
    }
    return resizes ? resize() : Outcome.UNCHANGED;
  }

  private void requireAllowedSize() {
    int size = ranks.own().size();
    if (size < rules.min()) {
      throw wrongSize("at least " + rules.min());
    }
    if (rules.max() != 0 && size > rules.max()) {
      throw wrongSize("at most " + rules.max());
    }
  }

  private MpiException wrongSize(String allowed) {
    return new MpiException(
        Kind.ARGUMENT, "the program runs on " + allowed + " ranks, not " + ranks.own().size());
  }

  private Outcome begin() {
    Communicator own = ranks.own();
    state.prepare(own, own.rank(), own.size());
    state.commit(own);
    if (checkpoints == null || !checkpoints.resume(own)) {
      return Outcome.FRESH;
    }
    // They were made with the initial values, not the restored ones.
    pending.size = 0;
    return Outcome.RESTORED;
  }

  private int vote() {
    int vote = (pending.checkpoint ? SAVE : 0) | (pending.size > 0 ? RESIZE : 0);
    vote |= resizeControl.stopRequested() && !savedForStop ? STOP : 0;
    if (ranks.own().rank() == 0) {
      resting = resting && !(sinceResize.countIsUp(progress.safePoints) && sinceResize.timeIsUp());
      vote |= resting ? TOO_SOON : 0;
      vote |= resizeControl.offer() != null ? RESIZE : 0;
      vote |= checkpoints != null && checkpoints.areDue() ? SAVE : 0;
    }
    return vote;
  }

  private void save(boolean stop) {
    pending.checkpoint = false;
    // The job's first world ends it, once that has saved too, and may need this one until then.
    savedForStop |= stop && spawned;
    if (checkpoints == null) {
      job.notice("a checkpoint was asked for, but has no folder: use jmpirun --checkpoint-dir");
    } else if (stop && !spawned) {
      checkpoints.save(ranks.own());
      resizeControl.stopped();
    } else {
      checkpoints.saveIfPossible(ranks.own());
    }
  }

  private Outcome resize() {
    int wanted = ranks.own().allReduce(pending.size, Op.MAX);
    pending.size = 0;
    if (spawned) {
      job.notice("cannot resize to " + wanted + ": a spawned world keeps its size");
      return Outcome.UNCHANGED;
    }
    return adopt(new Resize(ranks, resizeControl, state, progress).lead(wanted));
  }

  private Outcome adopt(Resize.Result result) {
    if (result.outcome() != Outcome.UNCHANGED) {
      ranks.close();
      ranks = result.ranks();
      pending.size = 0;
      sinceResize.restart(progress.safePoints);
      resting = true;
    }
    if (checkpoints != null && result.outcome() == Outcome.LEAVE) {
      checkpoints.close(false);
    } else if (checkpoints != null && result.outcome() == Outcome.RESIZED) {
      checkpoints.keepFolder(ranks.own());
    }
    return result.outcome();
  }
}
