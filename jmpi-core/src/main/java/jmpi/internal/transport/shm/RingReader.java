package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.transport.FrameSink;

/** The reading end of a ring. The sink reads each payload where it lies. */
final class RingReader {
  static final int NOTHING = -1;

  private final MemorySegment memory;
  private final int[] peerOfSender;
  private final FrameSink sink;
  private final int slotMask;
  private final int lapShift;
  private final int dataStart;
  private final int dataMask;

  private long slotsRead;
  private long dataRead;

  RingReader(MemorySegment memory, Ring ring, int[] peerOfSender, FrameSink sink) {
    this.memory = memory;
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
   *
   * @return the sender's number on the host, or {@link #NOTHING}
   */
  int read() {
    long slot = Ring.HEAD_BYTES + (slotsRead & slotMask) * Ring.LINE;
    long flag = Words.acquire(memory, slot + Ring.FLAG);
    if (!Ring.isOfLap(flag, slotsRead >>> lapShift)) {
      return NOTHING;
    }
    deliver(slot, flag);
    return Ring.sender(flag);
  }

  /**
   * Whether a writer has gone to sleep for want of room, since the last time that this was true.
   */
  boolean hasStalledWriter() {
    return Words.acquire(memory, Ring.STALLED_WRITER) != 0
        && Words.exchange(memory, Ring.STALLED_WRITER, 0) != 0;
  }

  private void deliver(long slot, long flag) {
    int bytes = Ring.bytes(flag);
    boolean inline = bytes <= Ring.INLINE_BYTES;
    sink.frame(
        peerOfSender[Ring.sender(flag)],
        Ring.kind(flag),
        memory.get(JAVA_LONG_UNALIGNED, slot + Ring.CONTEXT),
        memory.get(JAVA_LONG_UNALIGNED, slot + Ring.FIRST),
        memory.get(JAVA_LONG_UNALIGNED, slot + Ring.SECOND),
        memory,
        inline ? slot + Ring.INLINE : dataStart + (dataRead & dataMask),
        bytes);
    if (!inline) {
      dataRead += Ring.wholeLines(bytes);
      Words.release(memory, Ring.DATA_READ, dataRead);
    }
    Words.release(memory, Ring.SLOTS_READ, ++slotsRead);
  }
}
