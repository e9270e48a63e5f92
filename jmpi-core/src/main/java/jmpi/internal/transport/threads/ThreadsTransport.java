package jmpi.internal.transport.threads;

import java.util.Arrays;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Parking;
import jmpi.internal.kernel.Peers;
import jmpi.internal.kernel.Transport;
import org.jspecify.annotations.Nullable;

/** Passes frames through queues on the heap. */
public final class ThreadsTransport implements Transport {
  private final int self;
  private final Mailboxes mailboxes;
  private final Mailbox own;
  private final Parking parking;
  private FrameSink[] sinks = {};

  /** Most ranks use this only for messages to themselves, if at all, and should not poll it. */
  private @Nullable Peers toJoin;

  /** With {@code peers}, it adds itself to them when a frame can first arrive. */
  public ThreadsTransport(int self, Mailboxes mailboxes, Parking parking, @Nullable Peers peers) {
    this.self = self;
    this.mailboxes = mailboxes;
    this.own = mailboxes.of(self);
    this.parking = parking;
    this.toJoin = peers;
  }

  @Override
  public byte[] address() {
    return new byte[0];
  }

  @Override
  public Link link(int peer, byte[] address, FrameSink sink) {
    if (peer >= sinks.length) {
      sinks = Arrays.copyOf(sinks, 2 * peer + 1);
    }
    sinks[peer] = sink;
    if (peer != self) {
      join();
    }
    return new MailboxLink(self, own, mailboxes.of(peer), this);
  }

  @Override
  public boolean poll() {
    Frame frame = own.poll();
    if (frame == null) {
      return false;
    }
    deliver(frame);
    return true;
  }

  @Override
  public void beforePark() {
    own.sleepsIn = parking;
  }

  @Override
  public void afterPark() {
    own.sleepsIn = null;
  }

  @Override
  public void drop(int peer) {
    own.drain(this::deliver);
    mailboxes.forget(peer);
  }

  @Override
  public void close() {
    afterPark();
  }

  void join() {
    if (toJoin != null) {
      toJoin.add(this);
      toJoin = null;
    }
  }

  private void deliver(Frame frame) {
    sinks[frame.sender()].frame(
        frame.kind(),
        frame.context(),
        frame.first(),
        frame.second(),
        frame.payload(),
        frame.at(),
        frame.bytes());
    if (frame.lender() != null) {
      frame.lender().giveBack();
    }
  }
}
