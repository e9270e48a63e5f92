package jmpi.internal.transport.ofi;

import static jmpi.internal.kernel.Link.FULL;

import java.util.ArrayDeque;
import jmpi.internal.kernel.Memory;
import jmpi.internal.kernel.Payload;
import org.jspecify.annotations.Nullable;

/** Gathers one peer's frames into packets, and opens the chunks of long messages to its reads. */
final class PacketWriter {
  /** The peer must copy what comes behind an unread chunk, so only short frames may. */
  private static final int MOST_BYTES_BEHIND_CHUNK = 256;

  /** One peer's shares of the pools, so that a peer which has stopped holds up no other. */
  private static final int MOST_SENDS = 4;

  private static final int MOST_CHUNKS = 3;

  private final OfiLink link;
  private final Endpoint endpoint;
  private final Buffers buffers;

  /** The packet that the provider has not taken yet, and its length. */
  private @Nullable Buffer packet;

  private int end;

  /** Whether that packet has a remote frame, and so takes no other. */
  private boolean sealed;

  /** Packets that the provider has taken and may still read. */
  private int sends;

  /** Open to the peer's reads, oldest first. */
  private final ArrayDeque<Buffer> chunks = new ArrayDeque<>(0);

  /** The numbered packets that have been posted, and those that the peer has delivered. */
  int posted;

  int acknowledged;

  PacketWriter(OfiLink link, Endpoint endpoint, Buffers buffers) {
    this.link = link;
    this.endpoint = endpoint;
    this.buffers = buffers;
  }

  /** Does what {@link jmpi.internal.kernel.Link#offer} says. */
  long append(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    if (bytes > (chunks.isEmpty() ? Packet.PAYLOAD_BYTES : MOST_BYTES_BEHIND_CHUNK)) {
      return appendRemote(kind, context, first, second, payload, at, bytes);
    }
    int length = (int) bytes;
    int room = Packet.frameBytes(length);
    Buffer target = packetWithRoom(room);
    if (target == null) {
      return FULL;
    }
    if (length > 0) {
      payload.read(at, target.memory, end + Packet.FRAME_HEADER, length);
    }
    putFrame(target.memory, kind, length, context, first, second);
    end += room;
    return length;
  }

  /** The bytes of the frames that wait for {@link #post}. */
  int heldBytes() {
    return packet == null ? 0 : end - Packet.HEADER;
  }

  /** Whether every frame has left, and no memory is open to the peer. */
  boolean isIdle() {
    return heldBytes() == 0 && sends == 0 && chunks.isEmpty();
  }

  /** Hands the held packet to the provider. Returns whether none is left. */
  boolean post() {
    Buffer held = packet;
    if (held == null) {
      return true;
    }
    boolean injects = end <= endpoint.injectBytes;
    if (!injects && sends == MOST_SENDS) {
      return false;
    }
    link.putHeader(held.memory, posted);
    long status =
        injects ? endpoint.inject(held, end, link.address) : endpoint.send(held, end, link.address);
    if (!link.wasTaken(status)) {
      return false;
    }
    if (end > Packet.HEADER) {
      posted++;
    }
    packet = null;
    sealed = false;
    if (injects) {
      buffers.sends.give(held);
    } else {
      held.link = link;
      sends++;
    }
    return true;
  }

  /** Posts a packet even if there is no frame, for its header's sake. Returns whether it has. */
  boolean postHeader() {
    return (packet != null || packetWithRoom(0) != null) && post();
  }

  void onSent() {
    sends--;
  }

  void onAcknowledged(int count) {
    if (count - acknowledged > 0) {
      acknowledged = count;
      for (Buffer chunk; (chunk = chunks.peek()) != null && count - chunk.sequence > 0; ) {
        closeChunk(chunks.remove());
      }
    }
  }

  /**
   * For a peer that is given up but may be alive. Closing a region does not end a read that has
   * begun, so a buffer that was used again would hand that peer another message's bytes.
   */
  void abandonChunks() {
    for (Buffer chunk; (chunk = chunks.poll()) != null; ) {
      endpoint.registrar.close(chunk.openRegion);
      chunk.openRegion = 0;
      buffers.exports.abandon(chunk);
    }
  }

  /** Gives back all that the provider does not have. */
  void release() {
    while (!chunks.isEmpty()) {
      closeChunk(chunks.remove());
    }
    if (packet != null) {
      buffers.sends.give(packet);
      packet = null;
    }
  }

  private long appendRemote(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    Buffer target = chunks.size() < MOST_CHUNKS && post() ? packetWithRoom(0) : null;
    Buffer chunk = target == null ? null : buffers.exports.take();
    if (target == null || chunk == null) {
      release(target);
      return FULL;
    }
    int length = (int) Math.min(bytes, Packet.CHUNK_BYTES);
    long address;
    try {
      address = openChunk(chunk, payload, at, length);
    } catch (RuntimeException e) {
      buffers.exports.give(chunk);
      throw e;
    }
    chunk.sequence = posted;
    chunks.add(chunk);
    Memory to = target.memory;
    putFrame(to, kind + Packet.REMOTE, length, context, first, second);
    to.putWord(Packet.REMOTE_ADDRESS, endpoint.registrar.remoteAddress(address), Long.BYTES);
    to.putWord(Packet.REMOTE_KEY, Field.MR_KEY.get(chunk.openRegion), Long.BYTES);
    end = Packet.REMOTE_BYTES;
    sealed = true;
    post();
    return length;
  }

  /** Gives back a packet that has no frame. */
  private void release(@Nullable Buffer unused) {
    if (unused != null) {
      buffers.sends.give(unused);
      packet = null;
    }
  }

  /**
   * Registers the bytes where they lie, or else a copy, and returns their address. The collector
   * moves arrays, another thread may close a shared arena, and a device may refuse a mapped file.
   */
  private long openChunk(Buffer chunk, Payload payload, long at, int length) {
    Memory memory = payload.memory;
    if (payload.contiguous
        && memory.isLasting
        && memory.array == null
        && memory.segment().isNative()) {
      long address = memory.segment().address() + payload.offset + at;
      long region = endpoint.registrar.register(address, length, Fi.FI_REMOTE_READ);
      if (region > 0) {
        chunk.openRegion = region;
        chunk.lent = memory;
        return address;
      }
    }
    payload.read(at, chunk.memory, 0, length);
    chunk.openRegion =
        buffers.check(endpoint.registrar.register(chunk.address, length, Fi.FI_REMOTE_READ));
    return chunk.address;
  }

  private void closeChunk(Buffer chunk) {
    endpoint.registrar.close(chunk.openRegion);
    chunk.openRegion = 0;
    chunk.lent = null;
    buffers.exports.give(chunk);
  }

  private @Nullable Buffer packetWithRoom(int bytes) {
    if (packet != null && (sealed || end + bytes > Packet.BYTES) && !post()) {
      return null;
    }
    if (packet == null) {
      packet = buffers.sends.take();
      end = Packet.HEADER;
    }
    return packet;
  }

  private void putFrame(Memory to, int kind, int length, long context, long first, long second) {
    to.putWord(end + Packet.KIND_AND_LENGTH, Packet.word(kind, length), Long.BYTES);
    to.putWord(end + Packet.CONTEXT, context, Long.BYTES);
    to.putWord(end + Packet.FIRST, first, Long.BYTES);
    to.putWord(end + Packet.SECOND, second, Long.BYTES);
  }
}
