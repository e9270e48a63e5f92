package jmpi.internal.transport.shm;

import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Payload;

/**
 * The way into a peer's region. Its first frame claims a ring there, which never changes. It reads
 * the reader's counters only when it seems short of room.
 */
final class RingWriter implements Link {
  /** A claim of more cache lines would hold up the wait that it is meant to fill. */
  private static final int MOST_CLAIMED_SLOTS = 64;

  private static final int MOST_CLAIMED_BYTES = 8 << 10;
  private static final int NONE = 0;

  private final Region region;
  private final Ring ring;
  private final Words words;
  private final Doorbell doorbell;
  private final int sender;
  private final long senderInFlag;
  private final int slots;
  private final int lapShift;
  private final int dataBytes;

  /** Where the ring lies in the region, once it is claimed. */
  private int start = NONE;

  /** Whether other writers take turns with this one. */
  private boolean shared;

  /** The second half of the latest slot, while a frame without payload can still have it. */
  private int freeHalf = NONE;

  /** Slots below this number are free and this writer's alone, and so need no further look. */
  private long slotLimit;

  private long slotsWritten;
  private long dataWritten;
  private long slotsRead;
  private long dataRead;
  private long slotsAtClaim;
  private long dataAtClaim;
  private boolean stalled;

  RingWriter(Region region, int sender, Doorbell doorbell) {
    this.region = region;
    this.ring = region.ring();
    this.words = region.words;
    this.doorbell = doorbell;
    this.sender = sender;
    this.senderInFlag = (long) sender << Ring.SENDER_SHIFT;
    this.slots = ring.slots();
    this.lapShift = Integer.numberOfTrailingZeros(slots);
    this.dataBytes = ring.dataBytes();
  }

  @Override
  public boolean offerHeader(int kind, long context, long first, long second) {
    int place = freeHalf;
    long lap = Ring.FIRST_LAP;
    if (place != NONE) {
      freeHalf = NONE;
    } else if (slotsWritten < slotLimit) {
      place = start + Ring.HEAD_BYTES + ((int) slotsWritten & (slots - 1)) * Ring.LINE;
      lap += slotsWritten++ >>> lapShift << Ring.LAP_SHIFT;
      freeHalf = place + Ring.SECOND_HALF;
      words.set(freeHalf + Ring.FLAG, 0);
    } else {
      return offer(kind, context, first, second, Payload.EMPTY, 0, 0) != FULL;
    }
    publish(place, lap | (long) kind << Ring.KIND_SHIFT, context, first, second);
    return true;
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (start == NONE) {
      claimRing();
    }
    long taken =
        shared
            ? writeInTurn(kind, context, first, second, payload, at, bytes)
            : write(kind, context, first, second, payload, at, bytes);
    stalled = taken == FULL;
    if (stalled) {
      wakePeer();
    }
    return taken;
  }

  @Override
  public int immediateBytes() {
    return ring.wholeBytes();
  }

  /**
   * A writer waits when another core holds the cache line that it needs. So while it is idle, it
   * touches the ring's next free lines: as many as it has written since it last did.
   */
  void claimAhead() {
    if (slotsWritten == slotsAtClaim || shared) {
      return;
    }
    int slotCount = (int) Math.min(slotsWritten - slotsAtClaim, MOST_CLAIMED_SLOTS);
    int byteCount = (int) Math.min(dataWritten - dataAtClaim, MOST_CLAIMED_BYTES);
    slotsAtClaim = slotsWritten;
    dataAtClaim = dataWritten;
    int slot = (int) slotsWritten & (slots - 1);
    int slotRoom = Math.min(freeSlots(slotCount), slots - slot);
    words.claimLines(start + Ring.HEAD_BYTES + slot * Ring.LINE, Math.min(slotCount, slotRoom));
    int position = (int) dataWritten & (dataBytes - 1);
    int byteRoom = Math.min(freeBytes(byteCount), dataBytes - position);
    words.claimLines(
        start + ring.dataStart() + position, Math.min(byteCount, byteRoom) / Ring.LINE);
  }

  /** Asks the reader to wake the ring's writers when it has made room, if this one lacks it. */
  void askForRoomIfStalled() {
    if (stalled) {
      words.exchange(start + Ring.STALLED_WRITER, 1);
    }
  }

  void wakePeer() {
    doorbell.ring(region);
  }

  private void claimRing() {
    int index = region.claimRing();
    start = region.start(index);
    shared = region.isShared(index);
  }

  private long write(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (freeSlots(1) < 1) {
      return FULL;
    }
    int place = start + Ring.HEAD_BYTES + ((int) slotsWritten & (slots - 1)) * Ring.LINE;
    int taken = 0;
    if (bytes == 0) {
      words.set(place + Ring.SECOND_HALF + Ring.FLAG, 0);
    } else {
      taken = writePayload(place, payload, at, bytes);
      if (taken == 0) {
        return FULL;
      }
    }
    // In a shared ring, another writer's frame may follow before this writer's next.
    freeHalf = bytes == 0 && !shared ? place + Ring.SECOND_HALF : NONE;
    slotLimit = shared ? 0 : slotsRead + slots;
    long lap = Ring.FIRST_LAP + (slotsWritten++ >>> lapShift << Ring.LAP_SHIFT);
    publish(place, lap | (long) kind << Ring.KIND_SHIFT | taken, context, first, second);
    return taken;
  }

  /** A ring that another writer is using counts as full. */
  private long writeInTurn(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (!words.compareAndSet(start + Ring.WRITERS_LOCK, 0, sender + 1L)) {
      return FULL;
    }
    try {
      slotsWritten = words.get(start + Ring.SLOTS_WRITTEN);
      dataWritten = words.get(start + Ring.DATA_WRITTEN);
      long taken = write(kind, context, first, second, payload, at, bytes);
      words.set(start + Ring.SLOTS_WRITTEN, slotsWritten);
      words.set(start + Ring.DATA_WRITTEN, dataWritten);
      return taken;
    } finally {
      words.release(start + Ring.WRITERS_LOCK, 0);
    }
  }

  private void publish(int place, long flag, long context, long first, long second) {
    words.set(place + Ring.CONTEXT, context);
    words.set(place + Ring.FIRST, first);
    words.set(place + Ring.SECOND, second);
    words.release(place + Ring.FLAG, flag | senderInFlag);
    if (words.acquire(Region.BELL) != 0) {
      wakePeer();
    }
  }

  /** Returns how many bytes it wrote, or 0 if there is no room. */
  private int writePayload(int slot, Payload payload, long at, long bytes) {
    int piece = ring.pieceOf(bytes);
    int position = slot + Ring.INLINE;
    long end = dataWritten;
    if (piece > Ring.INLINE_BYTES) {
      long place = ring.placeOfPiece(dataWritten, piece);
      position = start + ring.dataStart() + ((int) place & (dataBytes - 1));
      end = place + Ring.wholeLines(piece);
      int needed = (int) (end - dataWritten);
      if (freeBytes(needed) < needed) {
        return 0;
      }
    }
    payload.read(at, region.memory, position, piece);
    dataWritten = end;
    return piece;
  }

  private int freeSlots(int wanted) {
    if (slotsRead + slots - slotsWritten < wanted) {
      slotsRead = words.acquire(start + Ring.SLOTS_READ);
    }
    return (int) (slotsRead + slots - slotsWritten);
  }

  private int freeBytes(int wanted) {
    if (dataRead + dataBytes - dataWritten < wanted) {
      dataRead = words.acquire(start + Ring.DATA_READ);
    }
    return (int) (dataRead + dataBytes - dataWritten);
  }
}
