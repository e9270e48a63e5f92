package jmpi.internal.transport.shm;

import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/** The reading end of a ring. A sink reads each payload where it lies. */
final class RingReader {
  /** So that one busy ring keeps no other waiting for long. */
  static final int MOST_IN_A_ROW = 64;

  /** The writer hears of free slots in lumps of eight. A full ring is at least four behind. */
  private static final int LUMP_MASK = 8 * Ring.LINE - 1;

  private final Ring ring;
  private final Memory memory;
  private final Words words;
  private final int start;
  private final boolean shared;

  private final Senders senders;
  private final FrameSink[] sinks;

  private final int slotsStart;
  private final int slotsEnd;
  private final int dataMask;

  /** Whether it writes to each cache line of a piece that it has read, for the writer's sake. */
  private final boolean claimsLines;

  /** Where the next frame will be, and the lap that its flag will have. */
  private int next;

  private long lap = Ring.lap(0);
  private long laps;
  private long dataRead;
  private long dataFreed;

  RingReader(Region region, int index, boolean claimsLines, Senders senders) {
    this.ring = region.ring();
    this.memory = region.memory;
    this.words = region.words;
    this.start = region.start(index);
    this.shared = region.isShared(index);
    this.senders = senders;
    this.sinks = senders.sinks();
    this.claimsLines = claimsLines;
    this.slotsStart = start + Ring.HEAD_BYTES;
    this.next = slotsStart;
    this.slotsEnd = start + ring.dataStart();
    this.dataMask = ring.dataBytes() - 1;
  }

  /** Delivers a frame, and up to so many while the sink wants more. Returns whether any came. */
  boolean read(int most) {
    long flag = words.acquire(next);
    return (flag ^ lap) >>> Ring.LAP_SHIFT == 0 && deliver(flag, most);
  }

  /**
   * Delivers all that a sender wrote before its process ended. If it died holding the writers'
   * lock, its last frame is either flagged or unseen, so the place where reading stops is where the
   * next writer must go on, whatever the dead one left in the counters.
   */
  void outlive(int sender) {
    boolean locked = words.acquire(start + Ring.WRITERS_LOCK) == sender + 1L;
    int frames = 0;
    while (frames < 2 * ring.slots() && read(1)) {
      frames++;
    }
    if (locked) {
      words.set(start + Ring.SLOTS_WRITTEN, slotsRead());
      words.set(start + Ring.DATA_WRITTEN, dataRead);
      words.release(start + Ring.WRITERS_LOCK, 0);
      makeRoom(sender);
    }
  }

  /** Returns whether there was a frame, and not only a half to skip. */
  private boolean deliver(long firstFlag, int most) {
    int frames = 0;
    long flag = firstFlag;
    boolean wantsMore;
    do {
      int at = next;
      int bytes = (int) flag & Ring.BYTES_MASK;
      int kind = (int) flag >>> Ring.KIND_SHIFT;
      int position = bytes <= Ring.INLINE_BYTES ? at + Ring.INLINE : placePiece(bytes);
      wantsMore = true;
      if (kind < Ring.SKIP) {
        FrameSink sink = sinks[(int) (flag >>> Ring.SENDER_SHIFT) & Ring.SENDER_MASK];
        long context = words.get(at + Ring.CONTEXT);
        long first = words.get(at + Ring.FIRST);
        long second = words.get(at + Ring.SECOND);
        frames++;
        wantsMore =
            sink.frame(kind, context, first, second, memory, position, bytes) && frames < most;
      } else if (kind == Ring.LOAN) {
        deliverLoan(at, flag);
        return true;
      }
      next = at + (bytes == 0 ? Ring.SECOND_HALF : Ring.LINE);
      if (((next - slotsStart) & LUMP_MASK) == 0 || bytes > Ring.INLINE_BYTES) {
        leave(position, bytes, flag);
      }
    } while (wantsMore && ((flag = words.acquire(next)) ^ lap) >>> Ring.LAP_SHIFT == 0);
    return frames > 0;
  }

  /** The sender waits to hear that this slot has been read, so it is told at once. */
  private void deliverLoan(int at, long flag) {
    int sender = (int) (flag >>> Ring.SENDER_SHIFT) & Ring.SENDER_MASK;
    sinks[sender].frame(
        (int) words.get(at + Ring.LOAN_KIND),
        words.get(at + Ring.CONTEXT),
        words.get(at + Ring.FIRST),
        words.get(at + Ring.SECOND),
        senders.blocks().of(sender, words.get(at + Ring.LOAN_BLOCK)),
        words.get(at + Ring.LOAN_OFFSET),
        (int) words.get(at + Ring.LOAN_BYTES));
    next = at + Ring.LINE;
    leave(at, 0, flag);
    makeRoom(sender);
  }

  private int placePiece(int bytes) {
    dataRead = ring.placeOfPiece(dataRead, bytes);
    return slotsEnd + ((int) dataRead & dataMask);
  }

  /** Follows a frame that has a piece in the payload circle, or that ends a lump of slots. */
  private void leave(int position, int bytes, long flag) {
    if (next == slotsEnd) {
      next = slotsStart;
      lap = Ring.lap(++laps);
    }
    if (bytes > Ring.INLINE_BYTES) {
      dataRead += Ring.wholeLines(bytes);
      if (claimsLines) {
        words.claimLines(position, Ring.wholeLines(bytes) / Ring.LINE);
      }
    }
    if (((next - slotsStart) & LUMP_MASK) == 0 || dataRead - dataFreed > dataMask / 32) {
      makeRoom((int) (flag >>> Ring.SENDER_SHIFT) & Ring.SENDER_MASK);
    }
  }

  private long slotsRead() {
    return laps * ring.slots() + (next - slotsStart) / Ring.LINE;
  }

  private void makeRoom(int sender) {
    dataFreed = dataRead;
    words.release(start + Ring.DATA_READ, dataRead);
    words.release(start + Ring.SLOTS_READ, slotsRead());
    if (words.acquire(start + Ring.STALLED_WRITER) != 0) {
      wakeWriters(sender);
    }
  }

  private void wakeWriters(int sender) {
    words.exchange(start + Ring.STALLED_WRITER, 0);
    @Nullable RingWriter[] waysBack = senders.waysBack();
    for (int i = 0; i < waysBack.length; i++) {
      RingWriter wayBack = waysBack[i];
      if (wayBack != null && (i == sender || shared)) {
        wayBack.wakePeer();
      }
    }
  }
}
