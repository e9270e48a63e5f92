package jmpi.internal.transport.threads;

import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;

/** Copies small payloads into their frames, and lends large ones for the receiver to copy once. */
final class MailboxLink implements Link {
  private static final int COPIED_BYTES = 16 << 10;
  private static final int LENT_BYTES = 16 << 20;

  private final int sender;
  private final Mailbox own;
  private final Mailbox target;
  private final ThreadsTransport transport;
  private volatile boolean lent;

  MailboxLink(int sender, Mailbox own, Mailbox target, ThreadsTransport transport) {
    this.transport = transport;
    this.sender = sender;
    this.own = own;
    this.target = target;
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (lent) {
      return FULL;
    }
    boolean inPlace = bytes > COPIED_BYTES && payload.contiguous;
    int taken = (int) Math.min(bytes, inPlace ? LENT_BYTES : COPIED_BYTES);
    Memory memory = inPlace ? payload.memory : Memory.EMPTY;
    if (!inPlace && taken > 0) {
      memory = Memory.allocate(taken);
      payload.read(at, memory, 0, taken);
    }
    // Pieces of a long gathered payload count as lent too, or the mailbox would come to hold it
    // all.
    MailboxLink lender = bytes > COPIED_BYTES ? this : null;
    if (lender != null) {
      lent = true;
    }
    long offset = inPlace ? payload.offset + at : 0;
    transport.join();
    target.post(new Frame(sender, kind, context, first, second, memory, offset, taken, lender));
    return taken;
  }

  @Override
  public int immediateBytes() {
    return COPIED_BYTES;
  }

  @Override
  public boolean flush() {
    return !lent;
  }

  /** The receiver is done with the lent payload. */
  void giveBack() {
    lent = false;
    own.wake();
  }
}
