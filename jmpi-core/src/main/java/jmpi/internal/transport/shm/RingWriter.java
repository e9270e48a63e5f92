package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.Link;

/** The writing end of a ring. It reads the reader's counters only when it seems short of room. */
final class RingWriter {
  /** A claim of more lines would hold up the wait that it is meant to fill. */
  private static final int MOST_CLAIMED_SLOTS = 64;

  private static final int MOST_CLAIMED_BYTES = 8 << 10;
  private static final int NONE = 0;

  private final Ring ring;
  private final MemorySegment memory;
  private final Words words;
  private final int sender;
  private final int slots;
  private final int lapShift;
  private final int dataStart;
  private final int dataBytes;

  private int freeHalf = NONE;
  private long slotsWritten;
  private long dataWritten;
  private long slotsRead;
  private long dataRead;
  private long slotsAtClaim;
  private long dataAtClaim;

  RingWriter(ByteBuffer memory, Ring ring, int sender) {
    this.ring = ring;
    this.memory = MemorySegment.ofBuffer(memory);
    this.words = new Words(memory);
    this.sender = sender;
    this.slots = ring.slots();
    this.lapShift = Integer.numberOfTrailingZeros(slots);
    this.dataStart = ring.dataStart();
    this.dataBytes = ring.dataBytes();
  }

  /** As {@link Link#offer}, for a ring with no other writer. */
  long write(int kind, long context, long first, long second, View payload, long at, long bytes) {
    int place = freeHalf;
    int taken = 0;
    long flag = Ring.secondFlag(sender, kind);
    if (bytes == 0 && place != NONE) {
      freeHalf = NONE;
    } else {
      if (freeSlots(1) < 1) {
        return Link.FULL;
      }
      place = Ring.slot(slotsWritten, slots - 1);
      if (bytes == 0) {
        freeHalf = place + Ring.SECOND_HALF;
        words.set(freeHalf + Ring.FLAG, 0);
      } else {
        taken = writePayload(place, payload, at, bytes);
        if (taken == 0) {
          return Link.FULL;
        }
        freeHalf = NONE;
      }
      flag = Ring.flag(slotsWritten++ >>> lapShift, sender, kind, taken);
    }
    words.set(place + Ring.CONTEXT, context);
    words.set(place + Ring.FIRST, first);
    words.set(place + Ring.SECOND, second);
    words.release(place + Ring.FLAG, flag);
    return taken;
  }

  /** As {@link #write}, for a ring whose writers take turns. A busy ring counts as full. */
  long writeInTurn(
      int kind, long context, long first, long second, View payload, long at, long bytes) {
    if (!words.compareAndSet(Ring.WRITERS_LOCK, 0, sender + 1L)) {
      return Link.FULL;
    }
    try {
      freeHalf = NONE; // Another writer's frame may have followed ours.
      slotsWritten = words.get(Ring.SLOTS_WRITTEN);
      dataWritten = words.get(Ring.DATA_WRITTEN);
      long taken = write(kind, context, first, second, payload, at, bytes);
      words.set(Ring.SLOTS_WRITTEN, slotsWritten);
      words.set(Ring.DATA_WRITTEN, dataWritten);
      return taken;
    } finally {
      words.release(Ring.WRITERS_LOCK, 0);
    }
  }

  /**
   * Takes free lines out of the reader's cache, as many as were written since the last claim, so
   * that the next frames need not wait for them. Only for a ring with no other writer.
   */
  void claimAhead() {
    int slotCount = (int) Math.min(slotsWritten - slotsAtClaim, MOST_CLAIMED_SLOTS);
    int byteCount = (int) Math.min(dataWritten - dataAtClaim, MOST_CLAIMED_BYTES);
    slotsAtClaim = slotsWritten;
    dataAtClaim = dataWritten;
    int slot = Ring.slot(slotsWritten, slots - 1);
    int slotRoom = Math.min(freeSlots(slotCount), (dataStart - slot) / Ring.LINE);
    words.claimLines(slot, Math.min(slotCount, slotRoom));
    int position = (int) dataWritten & (dataBytes - 1);
    int byteRoom = Math.min(freeBytes(byteCount), dataBytes - position);
    words.claimLines(dataStart + position, Math.min(byteCount, byteRoom) / Ring.LINE);
  }

  /** Asks the reader to wake the ring's writers when it has made room. */
  void askForRoom() {
    words.exchange(Ring.STALLED_WRITER, 1);
  }

  /** Returns how many bytes it wrote, or 0 if there is no room. */
  private int writePayload(int slot, View payload, long at, long bytes) {
    int piece = ring.pieceOf(bytes);
    int position = slot + Ring.INLINE;
    long end = dataWritten;
    if (piece > Ring.INLINE_BYTES) {
      long start = ring.placeOfPiece(dataWritten, piece);
      position = dataStart + ((int) start & (dataBytes - 1));
      end = start + Ring.wholeLines(piece);
      int needed = (int) (end - dataWritten);
      if (freeBytes(needed) < needed) {
        return 0;
      }
    }
    payload.read(at, memory, position, piece);
    dataWritten = end;
    return piece;
  }

  private int freeSlots(int wanted) {
    if (slotsRead + slots - slotsWritten < wanted) {
      slotsRead = words.acquire(Ring.SLOTS_READ);
    }
    return (int) (slotsRead + slots - slotsWritten);
  }

  private int freeBytes(int wanted) {
    if (dataRead + dataBytes - dataWritten < wanted) {
      dataRead = words.acquire(Ring.DATA_READ);
    }
    return (int) (dataRead + dataBytes - dataWritten);
  }
}
