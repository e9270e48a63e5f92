package jmpi.internal.bootstrap;

import java.util.Optional;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.ToRank;
import org.jspecify.annotations.Nullable;

/** A rank's side of resizing and stopping under jmpirun. */
final class LaunchedResizeControl implements ResizeControl {
  private final LaunchedJob job;
  private final AgentChannel channel;

  private volatile @Nullable ResizeOffer offer;
  private volatile boolean stopRequested;
  private volatile boolean checkpoints;
  private volatile boolean handlesTerm;
  private int lastAccepted;

  LaunchedResizeControl(LaunchedJob job) {
    this.job = job;
    this.channel = job.channel();
  }

  @Override
  public void declare(int min, int max, int preferred, int factor, boolean checkpoints) {
    this.checkpoints = checkpoints;
    if (checkpoints && !handlesTerm) {
      handlesTerm = true;
      TermSignal.handle(this::reportTerm);
    }
    channel.send(
        new FromRank.SafePointsBegan(SizeRules.of(min, max, preferred, factor), checkpoints));
  }

  private boolean reportTerm() {
    boolean saves = checkpoints;
    if (saves) {
      channel.send(new FromRank.Terminated());
    }
    return saves;
  }

  @Override
  public void retire() {
    checkpoints = false;
    channel.send(new FromRank.SafePointsEnded());
  }

  @Override
  public @Nullable ResizeOffer offer() {
    return offer;
  }

  @Override
  public Optional<ResizeOffer> request(int size) {
    ToRank answer = job.ask(question -> new FromRank.RequestSize(question, size));
    return Optional.ofNullable(((ToRank.SizeAnswer) answer).offer());
  }

  @Override
  public boolean accept(int serial) {
    ToRank answer = job.ask(question -> new FromRank.Accept(question, serial));
    return ((ToRank.AcceptAnswer) answer).accepted();
  }

  @Override
  public void abandon(int serial, String reason) {
    channel.send(new FromRank.Abandon(serial, reason));
  }

  @Override
  public void resized(int serial) {
    synchronized (this) {
      // This rank may be at its next safe point before it hears that the offer has ended.
      lastAccepted = serial;
      setOffer(offer);
    }
    channel.send(new FromRank.Resized(serial));
  }

  @Override
  public boolean isNewcomer() {
    return job.ownWorld().isForGrow();
  }

  @Override
  public ResizeOffer awaitAdmission() {
    channel.send(new FromRank.Ready());
    return ((ToRank.Admit) job.replies().take(Replies.ADMISSION)).offer();
  }

  @Override
  public boolean stopRequested() {
    return stopRequested;
  }

  @Override
  public void stopped() {
    System.out.flush();
    System.err.flush();
    channel.send(new FromRank.Saved());
    LaunchedJob.awaitEndOfJvm();
  }

  /** Takes a message on the control thread. */
  void receive(ToRank.Resizing message) {
    if (message instanceof ToRank.Stop) {
      endAsOnTerm();
    } else if (message instanceof ToRank.Offered offered) {
      setOffer(offered.offer());
    } else if (message instanceof ToRank.Admit) {
      job.replies().put(Replies.ADMISSION, message);
    } else if (message instanceof ToRank.Save) {
      stopRequested = true;
    }
  }

  private synchronized void setOffer(@Nullable ResizeOffer made) {
    offer = made != null && made.serial() > lastAccepted ? made : null;
  }

  /** The agent's own SIGTERM, after a failure, would be taken for a request to save. */
  private void endAsOnTerm() {
    if (handlesTerm) {
      checkpoints = false;
      Thread.ofPlatform().start(() -> Runtime.getRuntime().exit(TermSignal.STATUS));
    }
  }
}
