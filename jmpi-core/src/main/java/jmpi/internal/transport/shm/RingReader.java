package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import jmpi.internal.transport.FrameSink;

/** The reading end of a ring. The sink reads each payload where it lies. */
final class RingReader {
  private static final int SLOT_LUMP = 8;

  /** So that one busy ring keeps no other waiting for long. */
  private static final int MOST_IN_A_ROW = 64;

  private final Ring ring;
  private final MemorySegment memory;
  private final Words words;
  private final int[] peerOfSender;
  private final FrameSink sink;

  /** Given the latest sender, when a writer has gone to sleep for want of room. */
  private final IntConsumer wakeWriters;

  private final int slotMask;
  private final int lapShift;
  private final int dataStart;
  private final int dataMask;

  /** Whether it writes to each line of a piece that it has read, for the writer's sake. */
  private final boolean claimsLines;

  /** Whether the slot's first frame has been read, and a second may follow it there. */
  private boolean halfRead;

  /** The sender of the latest frame. */
  private int peer;

  private long slotsRead;
  private long dataRead;
  private long dataFreed;

  RingReader(
      ByteBuffer memory,
      Ring ring,
      boolean claimsLines,
      int[] peerOfSender,
      FrameSink sink,
      IntConsumer wakeWriters) {
    this.ring = ring;
    this.claimsLines = claimsLines;
    this.wakeWriters = wakeWriters;
    this.memory = MemorySegment.ofBuffer(memory);
    this.words = new Words(memory);
    this.peerOfSender = peerOfSender;
    this.sink = sink;
    this.slotMask = ring.slots() - 1;
    this.lapShift = Integer.numberOfTrailingZeros(ring.slots());
    this.dataStart = ring.dataStart();
    this.dataMask = ring.dataBytes() - 1;
  }

  /**
   * Delivers a frame, and more while the sink expects them. Any other stays in the ring, where it
   * costs nothing until its receive is posted.
   */
  boolean readExpected() {
    int frames = 0;
    while (read()) {
      if (++frames == MOST_IN_A_ROW || !sink.expects(peer)) {
        break;
      }
    }
    return frames > 0;
  }

  /** Delivers one frame. */
  boolean read() {
    // The next slot is looked at first: once it is written, the half before it no longer changes.
    long next = nextSlot();
    int at = Ring.slot(next, slotMask);
    long flag = words.acquire(at + Ring.FLAG);
    boolean written = Ring.isOfLap(flag, next >>> lapShift);
    if (halfRead) {
      int half = Ring.slot(slotsRead, slotMask) + Ring.SECOND_HALF;
      long halfFlag = words.acquire(half + Ring.FLAG);
      if (halfFlag != 0) {
        at = half;
        flag = halfFlag;
        written = true;
      } else if (written) {
        leaveSlot(Ring.sender(flag));
      }
    }
    if (written) {
      deliver(at, flag);
    }
    return written;
  }

  private long nextSlot() {
    return halfRead ? slotsRead + 1 : slotsRead;
  }

  /**
   * Delivers all that a sender wrote before its process ended. If it died holding the writers'
   * lock, its last frame is either flagged or unseen, so the place where reading stops is where the
   * next writer must go on, whatever the dead one left in the counters.
   */
  void outlive(int sender) {
    boolean locked = words.acquire(Ring.WRITERS_LOCK) == sender + 1L;
    int frames = 0;
    while (frames < 2 * (slotMask + 1) && read()) {
      frames++;
    }
    if (locked) {
      words.set(Ring.SLOTS_WRITTEN, nextSlot());
      words.set(Ring.DATA_WRITTEN, dataRead);
      words.release(Ring.WRITERS_LOCK, 0);
      makeRoom(sender);
    }
  }

  private void deliver(int slot, long flag) {
    int bytes = Ring.bytes(flag);
    int position = bytes <= Ring.INLINE_BYTES ? slot + Ring.INLINE : placePiece(bytes);
    peer = peerOfSender[Ring.sender(flag)];
    sink.frame(
        peer,
        Ring.kind(flag),
        words.get(slot + Ring.CONTEXT),
        words.get(slot + Ring.FIRST),
        words.get(slot + Ring.SECOND),
        memory,
        position,
        bytes);
    if (bytes > Ring.INLINE_BYTES) {
      leavePiece(position, Ring.wholeLines(bytes));
    }
    if (bytes == 0 && !halfRead) {
      halfRead = true;
    } else {
      leaveSlot(Ring.sender(flag));
    }
  }

  private int placePiece(int bytes) {
    dataRead = ring.placeOfPiece(dataRead, bytes);
    return dataStart + ((int) dataRead & dataMask);
  }

  private void leavePiece(int position, int bytes) {
    if (claimsLines) {
      words.claimLines(position, bytes / Ring.LINE);
    }
    dataRead += bytes;
  }

  private void leaveSlot(int sender) {
    halfRead = false;
    slotsRead++;
    // A full ring is at least four lumps behind, so a writer never waits for the rest of one.
    if (slotsRead % SLOT_LUMP == 0 || dataRead - dataFreed > dataMask / 32) {
      makeRoom(sender);
    }
  }

  private void makeRoom(int sender) {
    dataFreed = dataRead;
    words.release(Ring.DATA_READ, dataRead);
    words.release(Ring.SLOTS_READ, slotsRead);
    if (words.acquire(Ring.STALLED_WRITER) != 0 && words.exchange(Ring.STALLED_WRITER, 0) != 0) {
      wakeWriters.accept(sender);
    }
  }
}
