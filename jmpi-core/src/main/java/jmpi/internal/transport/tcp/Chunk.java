package jmpi.internal.transport.tcp;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import jmpi.internal.kernel.Memory;

/** Native memory for frames on their way, as a buffer for sockets and memory for copies. */
final class Chunk {
  static final int SMALL_BYTES = 16 << 10;

  private static final int MODEST_BYTES = Frames.MODEST_PAYLOAD + 2 * Frames.HEADER;
  private static final int LARGE_BYTES = Frames.MAX_PAYLOAD + 2 * Frames.HEADER;
  private static final int CACHE_LINE = 64;

  final ByteBuffer buffer;
  final Memory memory;

  private Chunk(int bytes) {
    ByteBuffer aligned = ByteBuffer.allocateDirect(bytes + 2 * CACHE_LINE).alignedSlice(CACHE_LINE);
    buffer = aligned.slice(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
    memory = Memory.ofOwn(MemorySegment.ofBuffer(buffer));
  }

  /**
   * A rank's chunks. A connection holds one only while it has part of a frame, so idle peers cost
   * no memory, and the chunk taken next is the one that is still in the cache.
   */
  static final class Pool {
    /** Every peer may be in the middle of a frame, so larger jobs send smaller ones. */
    private static final int FEW_RANKS = 16;

    private final ArrayDeque<Chunk> small = new ArrayDeque<>();
    private final ArrayDeque<Chunk> modest = new ArrayDeque<>();
    private final ArrayDeque<Chunk> large = new ArrayDeque<>();

    /** The most payload that this rank puts in a frame. */
    final int payloadBytes;

    Pool(int ranks) {
      payloadBytes = ranks <= FEW_RANKS ? Frames.MAX_PAYLOAD : Frames.MODEST_PAYLOAD;
    }

    Chunk take(int bytes) {
      int size =
          bytes <= SMALL_BYTES ? SMALL_BYTES : bytes <= MODEST_BYTES ? MODEST_BYTES : LARGE_BYTES;
      Chunk chunk = ofSize(size).pollLast();
      return chunk != null ? chunk : new Chunk(size);
    }

    void giveBack(Chunk chunk) {
      ofSize(chunk.buffer.capacity()).addLast(chunk);
    }

    private ArrayDeque<Chunk> ofSize(int size) {
      return size == SMALL_BYTES ? small : size == MODEST_BYTES ? modest : large;
    }
  }
}
