package jmpi.internal.micro;

import java.lang.foreign.MemorySegment;
import jdk.internal.misc.Unsafe;

/**
 * The least that Java can do for a round trip: a number, a tag and a word in each cache line, with
 * no matching, no lock and no flow control.
 */
final class BareRing implements Runnable {
  static final int BYTES = 64 << 10;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int LINE = 64;
  private static final int TAG_AT = 8;
  private static final int WORD_AT = 16;
  private static final long TAG = 7;
  private static final int POLLS_BEFORE_YIELDING = 200;
  private static final int MOST_POLLS = 100_000_000;

  private final long incoming;
  private final long outgoing;
  private final boolean leads;
  private long trips;
  private long word;

  BareRing(MemorySegment incoming, MemorySegment outgoing, boolean leads) {
    this.incoming = incoming.address();
    this.outgoing = outgoing.address();
    this.leads = leads;
  }

  /** One round trip. */
  @Override
  public void run() {
    long line = trips++ * LINE % BYTES;
    if (leads) {
      write(outgoing + line);
      read(incoming + line);
    } else {
      read(incoming + line);
      write(outgoing + line);
    }
  }

  private void write(long line) {
    UNSAFE.putLong(line + TAG_AT, TAG);
    UNSAFE.putLong(line + WORD_AT, word);
    UNSAFE.putLongRelease(null, line, trips);
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void read(long line) {
    for (int polls = 0; UNSAFE.getLongAcquire(null, line) != trips; polls++) {
      if (polls > POLLS_BEFORE_YIELDING) {
        if (polls > MOST_POLLS) {
          throw new IllegalStateException("the other rank has stopped answering");
        }
        Thread.yield();
      }
    }
    if (UNSAFE.getLong(line + TAG_AT) != TAG) {
      throw new IllegalStateException("a line has the wrong tag");
    }
    word = UNSAFE.getLong(line + WORD_AT);
  }
}
