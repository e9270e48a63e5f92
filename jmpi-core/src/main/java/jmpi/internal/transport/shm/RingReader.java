package jmpi.internal.transport.shm;

import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/** The reading end of a ring. A sink reads each payload where it lies. */
final class RingReader {
  /** So that one busy ring keeps no other waiting for long. */
  static final int MOST_IN_A_ROW = 64;

  private static final int SLOT_LUMP = 8;
  private static final int NONE = 0;

  private final Ring ring;
  private final Memory memory;
  private final Words words;
  private final int start;
  private final boolean shared;

  // By sender: where its frames go, and the way back by which it can be woken.
  private final FrameSink[] sinks;
  private final @Nullable RingWriter[] waysBack;

  private final int slotsEnd;
  private final int dataMask;

  /** Whether it writes to each cache line of a piece that it has read, for the writer's sake. */
  private final boolean claimsLines;

  /** The next slot, and the lap that its flag will have. */
  private int slot;

  private long lap = Ring.FIRST_LAP;

  /** The second half of the latest slot, while a frame may still follow there. */
  private int half = NONE;

  private long slotsBegun;
  private long dataRead;
  private long dataFreed;

  RingReader(
      Region region,
      int index,
      boolean claimsLines,
      FrameSink[] sinks,
      @Nullable RingWriter[] waysBack) {
    this.ring = region.ring();
    this.memory = region.memory;
    this.words = region.words;
    this.start = region.start(index);
    this.shared = region.isShared(index);
    this.sinks = sinks;
    this.waysBack = waysBack;
    this.claimsLines = claimsLines;
    this.slot = start + Ring.HEAD_BYTES;
    this.slotsEnd = start + ring.dataStart();
    this.dataMask = ring.dataBytes() - 1;
  }

  /** Delivers a frame, and up to so many while the sink wants more. Returns whether any came. */
  boolean read(int most) {
    for (int frames = 0; frames < most; frames++) {
      // The next slot is looked at first: once it is written, the half before it no longer changes.
      int at = slot;
      long flag = words.acquire(at + Ring.FLAG);
      long halfFlag = half == NONE ? 0 : words.acquire(half + Ring.FLAG);
      if (halfFlag != 0) {
        at = half;
        flag = halfFlag;
      } else if ((flag ^ lap) >>> Ring.LAP_SHIFT != 0) {
        return frames > 0;
      }
      if (!deliver(at, flag)) {
        break;
      }
    }
    return true;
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
      words.set(start + Ring.SLOTS_WRITTEN, slotsBegun);
      words.set(start + Ring.DATA_WRITTEN, dataRead);
      words.release(start + Ring.WRITERS_LOCK, 0);
      makeRoom(sender);
    }
  }

  private boolean deliver(int at, long flag) {
    int bytes = (int) flag & Ring.BYTES_MASK;
    int sender = (int) (flag >>> Ring.SENDER_SHIFT) & Ring.SENDER_MASK;
    int position = bytes <= Ring.INLINE_BYTES ? at + Ring.INLINE : placePiece(bytes);
    boolean wantsMore =
        sinks[sender].frame(
            (int) (flag >>> Ring.KIND_SHIFT) & Ring.KIND_MASK,
            words.get(at + Ring.CONTEXT),
            words.get(at + Ring.FIRST),
            words.get(at + Ring.SECOND),
            memory,
            position,
            bytes);
    if (at == half) {
      half = NONE;
      return wantsMore;
    }
    half = bytes == 0 ? at + Ring.SECOND_HALF : NONE;
    slot += Ring.LINE;
    // A full ring is at least four lumps behind, so a writer never waits for the rest of one.
    if (++slotsBegun % SLOT_LUMP == 0 || bytes > Ring.INLINE_BYTES) {
      leave(position, bytes, sender);
    }
    return wantsMore;
  }

  private int placePiece(int bytes) {
    dataRead = ring.placeOfPiece(dataRead, bytes);
    return slotsEnd + ((int) dataRead & dataMask);
  }

  /** Follows a frame that has a piece in the payload circle, or that ends a lump of slots. */
  private void leave(int position, int bytes, int sender) {
    if (slot == slotsEnd) {
      slot = start + Ring.HEAD_BYTES;
      lap += Ring.FIRST_LAP;
    }
    if (bytes > Ring.INLINE_BYTES) {
      dataRead += Ring.wholeLines(bytes);
      if (claimsLines) {
        words.claimLines(position, Ring.wholeLines(bytes) / Ring.LINE);
      }
    }
    if (slotsBegun % SLOT_LUMP == 0 || dataRead - dataFreed > dataMask / 32) {
      makeRoom(sender);
    }
  }

  private void makeRoom(int sender) {
    dataFreed = dataRead;
    words.release(start + Ring.DATA_READ, dataRead);
    words.release(start + Ring.SLOTS_READ, half == NONE ? slotsBegun : slotsBegun - 1);
    if (words.acquire(start + Ring.STALLED_WRITER) != 0) {
      wakeWriters(sender);
    }
  }

  private void wakeWriters(int sender) {
    words.exchange(start + Ring.STALLED_WRITER, 0);
    for (int i = 0; i < waysBack.length; i++) {
      RingWriter wayBack = waysBack[i];
      if (wayBack != null && (i == sender || shared)) {
        wayBack.wakePeer();
      }
    }
  }
}
