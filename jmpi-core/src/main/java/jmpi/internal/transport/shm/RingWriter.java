package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.Link;

/** The writing end of a ring. It reads the reader's counters only when the ring looks full. */
final class RingWriter {
  /** Small enough that the reader copies one piece while the writer copies the next. */
  private static final int PIECE_BYTES = Integer.getInteger("piece", 16 << 10);

  private final MemorySegment memory;
  private final int sender;
  private final int slots;
  private final int lapShift;
  private final int dataStart;
  private final int dataBytes;
  private final int pieceBytes;

  private long slotsWritten;
  private long dataWritten;
  private long slotsRead;
  private long dataRead;

  RingWriter(MemorySegment memory, Ring ring, int sender) {
    this.memory = memory;
    this.sender = sender;
    this.slots = ring.slots();
    this.lapShift = Integer.numberOfTrailingZeros(slots);
    this.dataStart = ring.dataStart();
    this.dataBytes = ring.dataBytes();
    this.pieceBytes = Math.min(PIECE_BYTES, dataBytes / 4);
  }

  /** As {@link Link#offer}, for a ring with no other writer. */
  long write(int kind, long context, long first, long second, View payload, long at, long bytes) {
    if (slotsWritten - slotsRead >= slots) {
      slotsRead = Words.acquire(memory, Ring.SLOTS_READ);
      if (slotsWritten - slotsRead >= slots) {
        return Link.FULL;
      }
    }
    long slot = Ring.HEAD_BYTES + (slotsWritten & (slots - 1)) * Ring.LINE;
    int taken = (int) bytes;
    if (bytes > Ring.INLINE_BYTES) {
      taken = writePiece(payload, at, bytes);
      if (taken == 0) {
        return Link.FULL;
      }
    } else if (bytes > 0) {
      payload.read(at, memory, slot + Ring.INLINE, bytes);
    }
    memory.set(JAVA_LONG_UNALIGNED, slot + Ring.CONTEXT, context);
    memory.set(JAVA_LONG_UNALIGNED, slot + Ring.FIRST, first);
    memory.set(JAVA_LONG_UNALIGNED, slot + Ring.SECOND, second);
    Words.release(
        memory, slot + Ring.FLAG, Ring.flag(slotsWritten >>> lapShift, sender, kind, taken));
    slotsWritten++;
    return taken;
  }

  /** As {@link #write}, for a ring whose writers take turns. A busy ring counts as full. */
  long writeInTurn(
      int kind, long context, long first, long second, View payload, long at, long bytes) {
    if (!Words.compareAndSet(memory, Ring.WRITERS_LOCK, 0, sender + 1L)) {
      return Link.FULL;
    }
    try {
      slotsWritten = memory.get(JAVA_LONG_UNALIGNED, Ring.SLOTS_WRITTEN);
      dataWritten = memory.get(JAVA_LONG_UNALIGNED, Ring.DATA_WRITTEN);
      long taken = write(kind, context, first, second, payload, at, bytes);
      memory.set(JAVA_LONG_UNALIGNED, Ring.SLOTS_WRITTEN, slotsWritten);
      memory.set(JAVA_LONG_UNALIGNED, Ring.DATA_WRITTEN, dataWritten);
      return taken;
    } finally {
      Words.release(memory, Ring.WRITERS_LOCK, 0);
    }
  }

  /** Asks the reader to wake the ring's writers when it has made room. */
  void askForRoom() {
    Words.exchange(memory, Ring.STALLED_WRITER, 1);
  }

  /** A piece stops at the end of the circle. Returns its length, or 0 if there is no room. */
  private int writePiece(View payload, long at, long bytes) {
    int position = (int) dataWritten & (dataBytes - 1);
    int piece = (int) Math.min(bytes, Math.min(pieceBytes, dataBytes - position));
    long end = dataWritten + Ring.wholeLines(piece);
    if (end - dataRead > dataBytes) {
      dataRead = Words.acquire(memory, Ring.DATA_READ);
      if (end - dataRead > dataBytes) {
        return 0;
      }
    }
    payload.read(at, memory, dataStart + (long) position, piece);
    dataWritten = end;
    return piece;
  }
}
