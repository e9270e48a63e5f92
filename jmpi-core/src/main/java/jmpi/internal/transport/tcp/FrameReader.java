package jmpi.internal.transport.tcp;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/** Cuts one peer's bytes into frames. */
final class FrameReader {
  /** Takes whole frames, whose payload is valid only during the call. */
  interface Receiver {
    void frame(int kind, long context, long first, long second, Memory payload, int at, int bytes)
        throws ProtocolException;
  }

  private final Chunk.Pool pool;
  private final Receiver receiver;
  private @Nullable Chunk chunk;

  /** The bytes of the chunk that are still to be delivered. */
  private int start;

  private int end;

  FrameReader(Chunk.Pool pool, Receiver receiver) {
    this.pool = pool;
    this.receiver = receiver;
  }

  /**
   * Reads once, and delivers the frames that this completes. Returns whether any bytes came.
   *
   * @throws IOException at the end of the stream or at a malformed frame, after the frames before
   */
  boolean read(Wire wire) throws IOException {
    Chunk held = chunk;
    if (held == null) {
      held = pool.take(pool.payloadBytes);
    } else {
      // Finds whole frames only if the receiver threw last time.
      deliver(held);
      held = withRoomForFrame(held);
    }
    chunk = held;
    int count = wire.read(freeSpace(held));
    if (count < 0) {
      throw new EOFException(
          start < end ? "its connection ended within a frame" : "it closed its connection");
    }
    end += count;
    deliver(held);
    if (start == end) {
      release();
    }
    return count > 0;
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

  /** Moves the frame that has begun to the start of a chunk, a larger one if its sender's are. */
  private Chunk withRoomForFrame(Chunk held) {
    int needed = lengthOfFrame(held) + 2 * Frames.HEADER;
    boolean fits = needed <= held.buffer.capacity();
    Chunk room = fits ? held : pool.take(needed);
    if (start > 0 || !fits) {
      held.memory.copyTo(start, room.memory, 0, end - start);
      end -= start;
      start = 0;
    }
    if (!fits) {
      pool.giveBack(held);
    }
    return room;
  }

  private int lengthOfFrame(Chunk held) {
    return end - start < Frames.HEADER ? 0 : held.buffer.clear().getInt(start + Frames.LENGTH);
  }

  /** Stops a read soon after the end of a large frame, so that little has to be moved next time. */
  private ByteBuffer freeSpace(Chunk held) {
    int length = lengthOfFrame(held);
    ByteBuffer buffer = held.buffer.clear();
    if (length > Chunk.SMALL_BYTES) {
      buffer.limit(length + 2 * Frames.HEADER);
    }
    return buffer.position(end);
  }

  private void deliver(Chunk held) throws ProtocolException {
    ByteBuffer buffer = held.buffer;
    while (end - start >= Frames.HEADER) {
      int header = start;
      int length = buffer.getInt(header + Frames.LENGTH);
      int kind = buffer.getInt(header + Frames.KIND);
      if (length < 0 || length > Frames.MAX_PAYLOAD || kind < 0 || kind > Frames.RECEIPT) {
        throw new ProtocolException(
            "it sent a malformed frame, of kind " + kind + " and " + length + " bytes");
      }
      if (end - header - Frames.HEADER < length) {
        return;
      }
      start = header + Frames.HEADER + length;
      receiver.frame(
          kind,
          buffer.getLong(header + Frames.CONTEXT),
          buffer.getLong(header + Frames.FIRST),
          buffer.getLong(header + Frames.SECOND),
          held.memory,
          header + Frames.HEADER,
          length);
    }
  }
}
