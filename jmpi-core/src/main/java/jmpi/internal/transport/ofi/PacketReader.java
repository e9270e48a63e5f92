package jmpi.internal.transport.ofi;

import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Delivers one peer's frames in order, and reads the payloads of remote frames.
 *
 * <p>A packet that must wait is copied, so that its buffer can be posted again at once. Some
 * providers stall a connection while no buffer is posted, and the awaited read would stall with it.
 */
final class PacketReader {
  private static final int MOST_WAITING = 1 << 24;
  private static final int KEPT_BYTES = 1024;

  /** A packet that has overtaken another, is behind a remote frame, or has one. */
  private static final class Waiting {
    Memory bytes = Memory.EMPTY;

    /** 0 while no packet is here. */
    int length;

    @Nullable Buffer chunk;
  }

  private final OfiLink link;
  private final Endpoint endpoint;
  private final Buffers buffers;
  private final FrameSink sink;

  /** By the low bits of the sequence number. */
  private Waiting[] waiting = {};

  /** The number of the next packet to deliver. */
  int delivered;

  /** The packets before this one have arrived, and their reads have been started. */
  private int started;

  /** How many packets the peer is known to have sent. */
  private int announced;

  private boolean ackWanted;

  PacketReader(OfiLink link, Endpoint endpoint, Buffers buffers, FrameSink sink) {
    this.link = link;
    this.endpoint = endpoint;
    this.buffers = buffers;
    this.sink = sink;
  }

  void take(Memory packet, int length, int sequence, int flags) {
    boolean numbered = length > Packet.HEADER;
    int count = numbered ? sequence + 1 : sequence;
    if (count - announced > 0) {
      announced = count;
    }
    ackWanted |= (flags & Packet.ACK_WANTED) != 0;
    if (numbered && sequence == delivered && delivered == started && !isRemote(packet, length)) {
      started = ++delivered;
      deliverFrames(packet, length);
    } else if (numbered && sequence - started >= 0) {
      keep(packet, length, sequence);
    }
    if (delivered != announced || ackWanted) {
      advance();
    }
  }

  /** Delivers the waiting packets that are ready, and starts the reads that can be. */
  void advance() {
    startReads();
    while (delivered != started && link.isOpen()) {
      Waiting next = slot(delivered);
      Buffer chunk = next.chunk;
      if (chunk != null && !chunk.filled) {
        break;
      }
      int length = next.length;
      next.length = 0;
      delivered++;
      if (chunk == null) {
        deliverFrames(next.bytes, length);
        next.bytes = next.bytes.byteSize > KEPT_BYTES ? Memory.EMPTY : next.bytes;
      } else {
        next.chunk = null;
        deliverFrame(next.bytes, Packet.HEADER, chunk.memory, 0);
        buffers.imports.give(chunk);
        link.oweAcknowledgement();
        startReads();
      }
    }
    if (ackWanted && delivered == announced) {
      ackWanted = false;
      link.oweAcknowledgement();
    }
  }

  /** Whether a read could not be started, for want of a buffer or of room in the provider. */
  boolean hasUnstartedRead() {
    return started != announced && hasArrived(started);
  }

  /** Whether the peer has sent a packet that has not come, though a later one has. */
  boolean hasGap() {
    return started != announced && !hasArrived(started);
  }

  /** Gives back all that the provider does not have. */
  void release() {
    for (Waiting packet : waiting) {
      if (packet.chunk != null && packet.chunk.filled) {
        buffers.imports.give(packet.chunk);
      }
    }
    waiting = new Waiting[0];
    announced = started = delivered;
  }

  private void startReads() {
    while (link.isOpen() && hasUnstartedRead()) {
      Waiting next = slot(started);
      if (isRemote(next.bytes, next.length) && !startRead(next)) {
        link.retryLater();
        return;
      }
      started++;
    }
  }

  private boolean startRead(Waiting packet) {
    Memory bytes = packet.bytes;
    int length = (int) bytes.getWord(Packet.HEADER + Packet.KIND_AND_LENGTH, Long.BYTES);
    if (length <= 0 || length > Packet.CHUNK_BYTES) {
      link.fail("it sent a malformed packet");
      return false;
    }
    Buffer chunk = buffers.imports.take();
    if (chunk == null) {
      return false;
    }
    long address = bytes.getWord(Packet.REMOTE_ADDRESS, Long.BYTES);
    long key = bytes.getWord(Packet.REMOTE_KEY, Long.BYTES);
    long status = endpoint.read(chunk, length, link.address, address, key);
    if (status != 0) {
      link.refused(status);
      buffers.imports.give(chunk);
      return false;
    }
    buffers.readsUnderWay++;
    chunk.link = link;
    chunk.filled = false;
    packet.chunk = chunk;
    return true;
  }

  private void keep(Memory packet, int length, int sequence) {
    int needed = sequence - delivered + 1;
    if (needed > MOST_WAITING) {
      link.fail("it sent a malformed packet");
      return;
    }
    if (needed > waiting.length) {
      grow(Integer.highestOneBit(needed) * 4);
    }
    Waiting kept = slot(sequence);
    if (kept.bytes.byteSize < length) {
      kept.bytes = Memory.allocate(Math.max(length, KEPT_BYTES / 2));
    }
    packet.copyTo(0, kept.bytes, 0, length);
    kept.length = length;
  }

  private void grow(int size) {
    Waiting[] larger = new Waiting[size];
    for (int ahead = 0; ahead < size; ahead++) {
      int sequence = delivered + ahead;
      larger[sequence & (size - 1)] = ahead < waiting.length ? slot(sequence) : new Waiting();
    }
    waiting = larger;
  }

  private boolean hasArrived(int sequence) {
    return sequence - delivered < waiting.length && slot(sequence).length != 0;
  }

  private Waiting slot(int sequence) {
    return waiting[sequence & (waiting.length - 1)];
  }

  private static boolean isRemote(Memory packet, int length) {
    return length == Packet.REMOTE_BYTES
        && Packet.high(packet.getWord(Packet.HEADER, Long.BYTES)) >= Packet.REMOTE;
  }

  private void deliverFrames(Memory packet, int end) {
    for (int at = Packet.HEADER; at < end; ) {
      int room = end - at - Packet.FRAME_HEADER;
      long word = room < 0 ? -1 : packet.getWord(at + Packet.KIND_AND_LENGTH, Long.BYTES);
      int length = (int) word;
      if (word < 0 || Packet.high(word) >= Packet.REMOTE || length < 0 || length > room) {
        link.fail("it sent a malformed packet");
        return;
      }
      deliverFrame(packet, at, packet, at + Packet.FRAME_HEADER);
      at += Packet.frameBytes(length);
    }
  }

  private void deliverFrame(Memory packet, int at, Memory payload, int payloadAt) {
    long word = packet.getWord(at + Packet.KIND_AND_LENGTH, Long.BYTES);
    sink.frame(
        Packet.high(word) & (Packet.REMOTE - 1),
        packet.getWord(at + Packet.CONTEXT, Long.BYTES),
        packet.getWord(at + Packet.FIRST, Long.BYTES),
        packet.getWord(at + Packet.SECOND, Long.BYTES),
        payload,
        payloadAt,
        (int) word);
  }
}
