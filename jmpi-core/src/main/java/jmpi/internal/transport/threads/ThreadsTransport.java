package jmpi.internal.transport.threads;

import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;

/** Passes frames through queues on the heap. */
public final class ThreadsTransport implements Transport {
  private final int self;
  private final Mailboxes mailboxes;
  private final Mailbox own;
  private final FrameSink sink;
  private final Parking parking;

  public ThreadsTransport(int self, Mailboxes mailboxes, FrameSink sink, Parking parking) {
    this.self = self;
    this.mailboxes = mailboxes;
    this.own = mailboxes.of(self);
    this.sink = sink;
    this.parking = parking;
  }

  @Override
  public byte[] card() {
    return new byte[0];
  }

  @Override
  public Link link(int peer, byte[] card) {
    return new MailboxLink(self, own, mailboxes.of(peer));
  }

  @Override
  public boolean poll() {
    Frame frame = own.isUsed() ? own.poll() : null;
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

  private void deliver(Frame frame) {
    sink.frame(
        frame.sender(),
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
