package jmpi.internal.transport.shm;

import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Payload;
import org.jspecify.annotations.Nullable;

/**
 * The way into a peer's region. Its first frame claims a ring there, which never changes. It reads
 * the reader's counters only when it seems short of room.
 */
final class RingWriter implements Link {
  /** A claim of more cache lines would hold up the wait that it is meant to fill. */
  private static final int MOST_CLAIMED_SLOTS = 64;

  private static final int MOST_CLAIMED_BYTES = 8 << 10;
  private static final int MOST_LENT_BYTES = 16 << 20;
  private static final int NONE = 0;
  private static final long SKIP = (long) Ring.SKIP << Ring.KIND_SHIFT;

  private final Region region;
  private final Ring ring;
  private final Words words;
  private final Doorbell doorbell;
  private final SharedBlocks blocks;
  private final int sender;
  private final long senderInFlag;
  private final int slots;
  private final int lapShift;
  private final int dataBytes;

  /** Where the ring lies in the region, once it is claimed. */
  private int start = NONE;

  /** Whether other writers take turns with this one. */
  private boolean shared;

  /**
   * Where a frame without payload can go with no further look, and all of its flag but the kind.
   */
  private int nextPlace = NONE;

  private long nextFlag;

  private long slotsWritten;
  private long dataWritten;
  private long slotsRead;
  private long dataRead;
  private long slotsAtClaim;
  private long dataAtClaim;
  private boolean stalled;

  /** The reader must have read this many slots before the payloads on loan are free again. */
  private long slotsOfLoans;

  RingWriter(Region region, int sender, Doorbell doorbell, SharedBlocks blocks) {
    this.blocks = blocks;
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
    int place = nextPlace;
    if (place == NONE) {
      return offer(kind, context, first, second, Payload.EMPTY, 0, 0) != FULL;
    }
    words.publish(place, nextFlag | kind << Ring.KIND_SHIFT, context, first, second);
    // The rest is done while the frame is on its way.
    if ((place & Ring.SECOND_HALF) == 0) {
      slotsWritten++;
      nextPlace = place + Ring.SECOND_HALF;
    } else {
      prepareSlot();
    }
    if (words.acquire(Region.BELL) != 0) {
      wakePeer();
    }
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
    wakePeer();
    return taken;
  }

  @Override
  public boolean flush() {
    if (slotsRead < slotsOfLoans) {
      slotsRead = words.acquire(start + Ring.SLOTS_READ);
    }
    return slotsRead >= slotsOfLoans;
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
    if (stalled || slotsRead < slotsOfLoans) {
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
    if ((nextPlace & Ring.SECOND_HALF) != 0) {
      words.release(nextPlace, nextFlag | SKIP);
      nextPlace = NONE;
    }
    if (freeSlots(1) < 1) {
      return FULL;
    }
    int place = slot();
    long flag = flagOfSlot();
    SharedBlocks.Block block = bytes < SharedBlocks.LEAST_LENT_BYTES ? null : blockOf(payload);
    int taken = 0;
    long kindAndBytes = (long) kind << Ring.KIND_SHIFT;
    if (block != null) {
      taken = (int) Math.min(bytes, MOST_LENT_BYTES);
      lend(
          place,
          kind,
          block.number(),
          payload.memory.segment().address() - block.address() + payload.offset + at,
          taken);
      kindAndBytes = (long) Ring.LOAN << Ring.KIND_SHIFT | Ring.INLINE_BYTES;
    } else if (bytes == 0) {
      // In a shared ring, another writer's frame may follow before this writer's next.
      words.set(place + Ring.SECOND_HALF, shared ? flag | SKIP : 0);
    } else {
      taken = writePayload(place, payload, at, bytes);
      if (taken == 0) {
        return FULL;
      }
      kindAndBytes |= taken;
    }
    nextFlag = flag;
    words.publish(place, flag | kindAndBytes, context, first, second);
    slotsWritten++;
    nextPlace = bytes == 0 && !shared ? place + Ring.SECOND_HALF : NONE;
    return taken;
  }

  private SharedBlocks.@Nullable Block blockOf(Payload payload) {
    return payload.contiguous && payload.memory.array == null
        ? blocks.find(payload.memory.segment())
        : null;
  }

  private void lend(int place, int kind, long block, long offset, int bytes) {
    words.set(place + Ring.LOAN_KIND, kind);
    words.set(place + Ring.LOAN_BLOCK, block);
    words.set(place + Ring.LOAN_OFFSET, offset);
    words.set(place + Ring.LOAN_BYTES, bytes);
    slotsOfLoans = slotsWritten + 1;
  }

  /** Makes the next slot ready for a frame without payload, if it is free. */
  private void prepareSlot() {
    if (freeSlots(1) < 1) {
      nextPlace = NONE;
    } else {
      nextPlace = slot();
      nextFlag = flagOfSlot();
      words.set(nextPlace + Ring.SECOND_HALF, 0);
    }
  }

  private int slot() {
    return start + Ring.HEAD_BYTES + ((int) slotsWritten & (slots - 1)) * Ring.LINE;
  }

  private long flagOfSlot() {
    return Ring.lap(slotsWritten >>> lapShift) | senderInFlag;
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
