package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import jmpi.internal.transport.FrameSink;

/** The reading end of a ring. The sink reads each payload where it lies. */
final class RingReader {
  static final int NOTHING = -1;

  private final MemorySegment memory;
  private final Words words;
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
   *
   * @return the sender's number on the host, or {@link #NOTHING}
   */
  int read() {
    int slot = Ring.HEAD_BYTES + ((int) slotsRead & slotMask) * Ring.LINE;
    long flag = words.acquire(slot + Ring.FLAG);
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
    return words.acquire(Ring.STALLED_WRITER) != 0
        && words.exchange(Ring.STALLED_WRITER, 0) != 0;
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
    if (!inline) {
      dataRead += Ring.wholeLines(bytes);
      words.release(Ring.DATA_READ, dataRead);
    }
    words.release(Ring.SLOTS_READ, ++slotsRead);
  }
}
