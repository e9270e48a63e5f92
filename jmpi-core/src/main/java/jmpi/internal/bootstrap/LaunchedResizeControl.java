package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.Optional;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.ResizeOffer;
import org.jspecify.annotations.Nullable;

/** A rank's side of resizing and stopping under jmpirun. */
final class LaunchedResizeControl implements ResizeControl {
  private final LaunchedJob job;
  private final AgentChannel channel;
  private final Replies mail;
  private volatile @Nullable ResizeOffer offer;
  private volatile boolean stopRequested;
  private volatile boolean checkpoints;
  private volatile boolean handlesTerm;
  private int lastAccepted;

  LaunchedResizeControl(LaunchedJob job, Replies mail) {
    this.job = job;
    this.channel = job.channel();
    this.mail = mail;
  }

  @Override
  public void declare(int min, int max, int preferred, int factor, boolean checkpoints) {
    this.checkpoints = checkpoints;
    if (checkpoints && !handlesTerm) {
      handlesTerm = true;
      TermSignal.handle(this::reportTerm);
    }
    FieldWriter body = new FieldWriter().flag(checkpoints).number(min).number(max);
    channel.send(FrameKind.DECLARE, body.number(preferred).number(factor).toBytes());
  }

  private boolean reportTerm() {
    boolean saves = checkpoints;
    if (saves) {
      channel.send(FrameKind.TERMINATED, new byte[0]);
    }
    return saves;
  }

  @Override
  public void retire() {
    checkpoints = false;
    channel.send(FrameKind.RETIRE, new byte[0]);
  }

  @Override
  public @Nullable ResizeOffer offer() {
    return offer;
  }

  @Override
  public Optional<ResizeOffer> request(int size) {
    try {
      FieldReader answer = job.ask(FrameKind.REQUEST, new FieldWriter().number(size));
      return answer.flag() ? Optional.of(ResizeOffer.read(answer)) : Optional.empty();
    } catch (ProtocolException e) {
      throw job.unreadable(e);
    }
  }

  @Override
  public boolean accept(int serial) {
    try {
      return job.ask(FrameKind.ACCEPT, new FieldWriter().number(serial)).flag();
    } catch (ProtocolException e) {
      throw job.unreadable(e);
    }
  }

  @Override
  public void abandon(int serial, String reason) {
    channel.send(FrameKind.ABANDON, new FieldWriter().number(serial).text(reason).toBytes());
  }

  @Override
  public void resized(int serial) {
    synchronized (this) {
      // This rank may be at its next safe point before it hears that the offer has ended.
      lastAccepted = serial;
      setOffer(offer);
    }
    channel.send(FrameKind.RESIZED, new FieldWriter().number(serial).toBytes());
  }

  @Override
  public boolean isNewcomer() {
    return job.ownWorld().isForGrow();
  }

  @Override
  public ResizeOffer awaitAdmission() {
    channel.send(FrameKind.READY, new byte[0]);
    try {
      return ResizeOffer.read(mail.take(Replies.ADMISSION));
    } catch (ProtocolException e) {
      throw job.unreadable(e);
    }
  }

  @Override
  public boolean stopRequested() {
    return stopRequested;
  }

  @Override
  public void stopped() {
    System.out.flush();
    System.err.flush();
    channel.send(FrameKind.SAVED, new byte[0]);
    LaunchedJob.awaitEndOfJvm();
  }

  /** Takes a frame on the control thread. */
  void receive(Frame frame) throws ProtocolException {
    switch (frame.kind()) {
      case OFFER -> setOffer(frame.body().length == 0 ? null : ResizeOffer.read(frame.fields()));
      case ADMIT -> mail.put(Replies.ADMISSION, frame.fields());
      case SAVE -> stopRequested = true;
      case STOP -> endAsOnTerm();
      default -> throw new ProtocolException("the unexpected frame " + frame.kind());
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
