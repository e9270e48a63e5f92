package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.Link;

/** The writing end of a ring. It reads the reader's counters only when the ring looks full. */
final class RingWriter {
  /** Small enough that the reader copies one piece while the writer copies the next. */
  private static final int PIECE_BYTES = 16 << 10;

  private static final int NONE = 0;

  private final MemorySegment memory;
  private final Words words;
  private final int sender;
  private final int slots;
  private final int lapShift;
  private final int dataStart;
  private final int dataBytes;
  private final int pieceBytes;

  private int freeHalf = NONE;
  private long slotsWritten;
  private long dataWritten;
  private long slotsRead;
  private long dataRead;

  RingWriter(ByteBuffer memory, Ring ring, int sender) {
    this.memory = MemorySegment.ofBuffer(memory);
    this.words = new Words(memory);
    this.sender = sender;
    this.slots = ring.slots();
    this.lapShift = Integer.numberOfTrailingZeros(slots);
    this.dataStart = ring.dataStart();
    this.dataBytes = ring.dataBytes();
    this.pieceBytes = Math.min(PIECE_BYTES, dataBytes / 4);
  }

  /** As {@link Link#offer}, for a ring with no other writer. */
  long write(int kind, long context, long first, long second, View payload, long at, long bytes) {
    if (bytes == 0 && freeHalf != NONE) {
      publish(freeHalf, Ring.secondFlag(sender, kind), context, first, second);
      freeHalf = NONE;
      return 0;
    }
    if (slotsWritten - slotsRead >= slots) {
      slotsRead = words.acquire(Ring.SLOTS_READ);
      if (slotsWritten - slotsRead >= slots) {
        return Link.FULL;
      }
    }
    int slot = Ring.HEAD_BYTES + ((int) slotsWritten & (slots - 1)) * Ring.LINE;
    int taken = (int) bytes;
    if (bytes > Ring.INLINE_BYTES) {
      taken = writePiece(payload, at, bytes);
      if (taken == 0) {
        return Link.FULL;
      }
    } else if (bytes > 0) {
      payload.read(at, memory, slot + Ring.INLINE, bytes);
    } else {
      words.set(slot + Ring.SECOND_HALF + Ring.FLAG, 0);
    }
    publish(
        slot, Ring.flag(slotsWritten >>> lapShift, sender, kind, taken), context, first, second);
    freeHalf = bytes == 0 ? slot + Ring.SECOND_HALF : NONE;
    slotsWritten++;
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

  /** Asks the reader to wake the ring's writers when it has made room. */
  void askForRoom() {
    words.exchange(Ring.STALLED_WRITER, 1);
  }

  private void publish(int at, long flag, long context, long first, long second) {
    words.set(at + Ring.CONTEXT, context);
    words.set(at + Ring.FIRST, first);
    words.set(at + Ring.SECOND, second);
    words.release(at + Ring.FLAG, flag);
  }

  /** A piece stops at the end of the circle. Returns its length, or 0 if there is no room. */
  private int writePiece(View payload, long at, long bytes) {
    int position = (int) dataWritten & (dataBytes - 1);
    int piece = (int) Math.min(bytes, Math.min(pieceBytes, dataBytes - position));
    long end = dataWritten + Ring.wholeLines(piece);
    if (end - dataRead > dataBytes) {
      dataRead = words.acquire(Ring.DATA_READ);
      if (end - dataRead > dataBytes) {
        return 0;
      }
    }
    payload.read(at, memory, dataStart + (long) position, piece);
    dataWritten = end;
    return piece;
  }
}
