package jmpi.internal.transport.threads;

import jmpi.internal.transport.Parking;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One rank's incoming frames. It needs no bound, since flow control limits what peers send. */
final class Mailbox {
  final MpscUnboundedAtomicArrayQueue<Frame> frames = new MpscUnboundedAtomicArrayQueue<>(256);

  /** Most ranks never get a frame here, and their polls should not pay for the queue. */
  private volatile boolean used;

  /** Set while the rank sleeps. */
  volatile @Nullable Parking sleepsIn;

  void post(Frame frame) {
    if (!used) {
      used = true;
    }
    frames.add(frame);
    wake();
  }

  @Nullable Frame poll() {
    return used ? frames.relaxedPoll() : null;
  }

  void wake() {
    Parking parking = sleepsIn;
    if (parking != null) {
      parking.wake();
    }
  }
}
