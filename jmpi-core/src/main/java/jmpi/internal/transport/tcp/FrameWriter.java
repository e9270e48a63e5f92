package jmpi.internal.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Payload;
import org.jspecify.annotations.Nullable;

/** Turns one peer's frames into bytes, and holds those that the kernel has not taken yet. */
final class FrameWriter {
  /** Below this size a copy costs less than a gathering write. */
  private static final int UNCOPIED_BYTES = 8 << 10;

  private final Chunk.Pool pool;
  private @Nullable Wire wire;
  private @Nullable Chunk chunk;

  /** The bytes of the chunk that are still to be written. */
  private int start;

  private int end;

  FrameWriter(Chunk.Pool pool) {
    this.pool = pool;
  }

  /** Until this is called, frames are only held. */
  void connect(Wire newWire) {
    wire = newWire;
  }

  int heldBytes() {
    return end - start;
  }

  /** Does what {@link Link#offer} says. If the payload cannot be read, nothing is taken. */
  long append(int kind, long context, long first, long second, Payload payload, long at, long bytes)
      throws IOException {
    int length = (int) Math.min(bytes, pool.payloadBytes);
    Chunk target = roomFor(Frames.HEADER + length);
    if (target == null) {
      return Link.FULL;
    }
    int header = end;
    target
        .buffer
        .clear()
        .putInt(header + Frames.LENGTH, length)
        .putInt(header + Frames.KIND, kind)
        .putLong(header + Frames.CONTEXT, context)
        .putLong(header + Frames.FIRST, first)
        .putLong(header + Frames.SECOND, second);
    int body = header + Frames.HEADER;
    int written = 0;
    if (length >= UNCOPIED_BYTES && isNative(payload)) {
      written = writeUncopied(target.buffer, body, payload, at, length);
    }
    try {
      if (written < length) {
        payload.read(at + written, target.memory, body + written, length - written);
      }
    } catch (RuntimeException e) {
      if (start > header) {
        throw new IOException("memory was freed while it was being sent", e);
      }
      throw e;
    }
    end = body + length;
    return length;
  }

  /** Returns whether every frame is in the kernel. */
  boolean flush() throws IOException {
    Chunk held = chunk;
    if (wire == null) {
      return held == null;
    }
    if (held != null) {
      if (start < end) {
        wire.write(held.buffer.limit(end).position(start));
        start = held.buffer.position();
        if (start < end) {
          return false;
        }
      }
      release();
    }
    return wire.flush();
  }

  /** Forgets what it holds. */
  void release() {
    if (chunk != null) {
      pool.giveBack(chunk);
    }
    chunk = null;
    start = 0;
    end = 0;
  }

  private @Nullable Chunk roomFor(int bytes) throws IOException {
    if (chunk != null && chunk.buffer.capacity() - end < bytes) {
      flush();
      if (chunk != null) {
        return null;
      }
    }
    if (chunk == null) {
      chunk = pool.take(bytes);
    }
    return chunk;
  }

  /** Writes what is held, and then straight from the payload. Returns the payload bytes written. */
  private int writeUncopied(ByteBuffer held, int body, Payload payload, long at, int length)
      throws IOException {
    if (wire == null) {
      return 0;
    }
    ByteBuffer direct =
        payload.memory.segment().asSlice(payload.offset + at, length).asByteBuffer();
    wire.write(new ByteBuffer[] {held.limit(body).position(start), direct});
    start = held.position() + direct.position();
    return direct.position();
  }

  private static boolean isNative(Payload payload) {
    return payload.contiguous
        && payload.memory.array == null
        && payload.memory.segment().isNative();
  }
}
