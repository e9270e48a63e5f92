package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import jmpi.internal.transport.FrameSink;

/** The reading end of a ring. The sink reads each payload where it lies. */
final class RingReader {
  private static final int SLOT_LUMP = 8;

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

  private long slotsRead;
  private long dataRead;
  private long dataFreed;

  RingReader(
      ByteBuffer memory, Ring ring, int[] peerOfSender, FrameSink sink, IntConsumer wakeWriters) {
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
   * Delivers one frame only, so that a caller whose message has come leaves the next in the ring
   * until its receive is posted.
   */
  boolean read() {
    int slot = Ring.HEAD_BYTES + ((int) slotsRead & slotMask) * Ring.LINE;
    long flag = words.acquire(slot + Ring.FLAG);
    if (!Ring.isOfLap(flag, slotsRead >>> lapShift)) {
      return false;
    }
    deliver(slot, flag);
    return true;
  }

  /**
   * Delivers all that a sender wrote before its process ended. If it died holding the writers'
   * lock, its last frame is either flagged or unseen, so the place where reading stops is where the
   * next writer must go on, whatever the dead one left in the counters.
   */
  void outlive(int sender) {
    boolean locked = words.acquire(Ring.WRITERS_LOCK) == sender + 1L;
    int frames = 0;
    while (frames <= slotMask && read()) {
      frames++;
    }
    if (locked) {
      words.set(Ring.SLOTS_WRITTEN, slotsRead);
      words.set(Ring.DATA_WRITTEN, dataRead);
      words.release(Ring.WRITERS_LOCK, 0);
      makeRoom(sender);
    }
  }

  private void deliver(int slot, long flag) {
    int bytes = Ring.bytes(flag);
    boolean inline = bytes <= Ring.INLINE_BYTES;
    sink.frame(
        peerOfSender[Ring.sender(flag)],
        Ring.kind(flag),
        words.get(slot + Ring.CONTEXT),
        words.get(slot + Ring.FIRST),
        words.get(slot + Ring.SECOND),
        memory,
        inline ? slot + Ring.INLINE : dataStart + (dataRead & dataMask),
        bytes);
    slotsRead++;
    if (!inline) {
      dataRead += Ring.wholeLines(bytes);
    }
    // A full ring is at least four lumps behind, so a writer never waits for the rest of one.
    if (slotsRead % SLOT_LUMP == 0 || dataRead - dataFreed > dataMask / 32) {
      makeRoom(Ring.sender(flag));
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
