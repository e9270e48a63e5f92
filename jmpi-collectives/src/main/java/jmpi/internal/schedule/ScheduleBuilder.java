package jmpi.internal.schedule;

import java.util.ArrayList;
import java.util.List;

/** Collects steps, and drops those that would do nothing, so that algorithms need not. */
public final class ScheduleBuilder {
  private static final long CACHE_LINE_BYTES = 64;
  private static final Step WAIT = new Step.Wait();

  private final List<Step> steps = new ArrayList<>();
  private final List<Step> afterWait = new ArrayList<>();
  private final boolean fuses;
  private boolean transferring;
  private long scratchBytes;

  /** Where messages wait to be combined, if that cannot be done as they arrive. */
  private Span landing = Span.NOTHING;

  public ScheduleBuilder() {
    fuses = true;
  }

  public ScheduleBuilder(Reduction reduction) {
    fuses = reduction.fusable();
  }

  /** Reserves memory that no other span shares. */
  public Span scratch(long bytes) {
    Span span = new Span(Span.SCRATCH, scratchBytes, bytes);
    scratchBytes += Math.ceilDiv(bytes, CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    return span;
  }

  public void send(int peer, Span from) {
    if (!from.isEmpty()) {
      start(new Step.Send(peer, from));
    }
  }

  public void receive(int peer, Span into) {
    if (!into.isEmpty()) {
      start(new Step.Receive(peer, into));
    }
  }

  public void sendSignal(int peer) {
    start(new Step.Send(peer, Span.NOTHING));
  }

  public void receiveSignal(int peer) {
    start(new Step.Receive(peer, Span.NOTHING));
  }

  /** After the next wait, {@code into} holds the peer's message combined with {@code other}. */
  public void receiveReduce(int peer, Span other, Span into, boolean incomingIsLeft) {
    if (into.isEmpty()) {
      return;
    }
    if (fuses) {
      start(new Step.ReceiveReduce(peer, other, into, incomingIsLeft));
      return;
    }
    Span incoming = other.isSameAs(into) ? landing(into.bytes()) : into;
    receive(peer, incoming);
    afterWait.add(
        incomingIsLeft
            ? new Step.Reduce(incoming, other, into)
            : new Step.Reduce(other, incoming, into));
  }

  public void reduce(Span left, Span right, Span into) {
    if (!into.isEmpty()) {
      steps.add(new Step.Reduce(left, right, into));
    }
  }

  /** Copies, in one step with the previous copy if this one continues it. */
  public void copy(Span from, Span into) {
    if (from.isEmpty() || from.isSameAs(into)) {
      return;
    }
    if (!steps.isEmpty()
        && steps.getLast() instanceof Step.Copy last
        && continues(last.from(), from)
        && continues(last.into(), into)
        && !joined(last.from(), from).overlaps(joined(last.into(), into))) {
      steps.removeLast();
      steps.add(new Step.Copy(joined(last.from(), from), joined(last.into(), into)));
    } else {
      steps.add(new Step.Copy(from, into));
    }
  }

  /** Waits for the transfers that have started, if any. */
  public void await() {
    if (transferring) {
      steps.add(WAIT);
      steps.addAll(afterWait);
      afterWait.clear();
      transferring = false;
    }
  }

  public Schedule build() {
    await();
    return new Schedule(List.copyOf(steps), scratchBytes);
  }

  private void start(Step transfer) {
    steps.add(transfer);
    transferring = true;
  }

  private Span landing(long bytes) {
    if (landing.bytes() < bytes || !afterWait.isEmpty()) {
      landing = scratch(bytes);
    }
    return landing.slice(0, bytes);
  }

  private static boolean continues(Span first, Span second) {
    return first.buffer() == second.buffer() && first.end() == second.offset();
  }

  private static Span joined(Span first, Span second) {
    return new Span(first.buffer(), first.offset(), first.bytes() + second.bytes());
  }
}
