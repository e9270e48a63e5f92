package jmpi.internal.transport.threads;

import java.util.function.Consumer;
import jmpi.internal.kernel.Parking;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One rank's incoming frames. It needs no bound, since flow control limits what peers send. */
final class Mailbox {
  private final MpscUnboundedAtomicArrayQueue<Frame> frames =
      new MpscUnboundedAtomicArrayQueue<>(256);

  /** Set while the rank sleeps. */
  volatile @Nullable Parking sleepsIn;

  void post(Frame frame) {

    frames.add(frame);
    wake();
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
