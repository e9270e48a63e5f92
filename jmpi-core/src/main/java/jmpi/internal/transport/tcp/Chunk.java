package jmpi.internal.transport.tcp;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;

/** Native memory for frames on their way, as a buffer for sockets and a segment for copies. */
final class Chunk {
  static final int SMALL_BYTES = 16 << 10;
  static final int LARGE_BYTES = Frames.MAX_PAYLOAD + 2 * Frames.HEADER;

  private static final int CACHE_LINE = 64;

  final ByteBuffer buffer;
  final MemorySegment memory;

  private Chunk(int bytes) {
    ByteBuffer aligned = ByteBuffer.allocateDirect(bytes + 2 * CACHE_LINE).alignedSlice(CACHE_LINE);
    buffer = aligned.slice(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
    memory = MemorySegment.ofBuffer(buffer);
  }

  /**
   * A rank's chunks. A connection holds one only while it has part of a frame, so idle peers cost
   * no memory, and the chunk taken next is the one that is still in the cache.
   */
  static final class Pool {
    private final ArrayDeque<Chunk> small = new ArrayDeque<>();
    private final ArrayDeque<Chunk> large = new ArrayDeque<>();

    Chunk take(int bytes) {
      boolean isSmall = bytes <= SMALL_BYTES;
      Chunk chunk = (isSmall ? small : large).pollLast();
      return chunk != null ? chunk : new Chunk(isSmall ? SMALL_BYTES : LARGE_BYTES);
    }

    void giveBack(Chunk chunk) {
      (chunk.buffer.capacity() == SMALL_BYTES ? small : large).addLast(chunk);
    }
  }
}
