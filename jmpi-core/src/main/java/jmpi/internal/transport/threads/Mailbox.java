package jmpi.internal.transport.threads;

import java.util.function.Consumer;
import jmpi.internal.transport.Parking;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One rank's incoming frames. It needs no bound, since flow control limits what peers send. */
final class Mailbox {
  private final MpscUnboundedAtomicArrayQueue<Frame> frames =
      new MpscUnboundedAtomicArrayQueue<>(256);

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

  boolean isUsed() {
    return used;
  }

  @Nullable Frame poll() {
    return frames.relaxedPoll();
  }

  /** Takes all the frames that are there now, even one that is only half posted. */
  void drain(Consumer<Frame> taker) {
    for (int left = frames.size(); left > 0; left--) {
      taker.accept(frames.remove());
    }
  }

  void wake() {
    Parking parking = sleepsIn;
    if (parking != null) {
      parking.wake();
    }
  }
}
