package jmpi.internal.file;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.internal.window.ClosingWindow;
import jmpi.internal.window.Windows;

/** The pointer that a file's ranks share: one number in a window on rank 0. */
final class SharedPointer {
  private final ClosingWindow window;

  /** Collective. Rank 0 runs {@code whenAllClosed} as a listener of its engine. */
  SharedPointer(Communicator ranks, long offset, Runnable whenAllClosed) {
    window = Windows.createInner(ranks, Data.of(new long[] {offset}), whenAllClosed);
    // Opens the one epoch of its life, in which each access is awaited by its request.
    window.fence();
  }

  /** Moves the pointer on, and returns where it was. */
  long advance(long elements) {
    return update(elements, Op.SUM);
  }

  void set(long offset) {
    update(offset, Op.REPLACE);
  }

  /** The file is closed when this window is. */
  ClosingWindow window() {
    return window;
  }

  private long update(long value, Op op) {
    long[] before = new long[1];
    window
        .startGetAndAccumulate(
            Data.of(new long[] {value}), Data.of(before), 0, 0, Datatype.LONG, op)
        .await();
    return before[0];
  }
}
