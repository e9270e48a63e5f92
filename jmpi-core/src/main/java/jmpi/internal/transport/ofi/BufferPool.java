package jmpi.internal.transport.ofi;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A bounded number of buffers of one size, which all links share. They are made as needed. */
final class BufferPool {
  private final Buffers buffers;
  private final int bytes;
  private final long access;
  private final ArrayDeque<Buffer> free = new ArrayDeque<>();
  private int available;

  /** The access is what a provider that registers local buffers must allow, or 0. */
  BufferPool(Buffers buffers, int count, int bytes, long access) {
    this.buffers = buffers;
    this.available = count;
    this.bytes = bytes;
    this.access = access;
  }

  /** The one given back last, which is likeliest to be in the cache. */
  @Nullable Buffer take() {
    if (available == 0) {
      return null;
    }
    Buffer buffer = free.isEmpty() ? buffers.make(this, bytes, access) : free.pop();
    available--;
    return buffer;
  }

  void give(Buffer buffer) {
    buffer.link = null;
    free.push(buffer);
    available++;
  }

  /** A transfer with a lost peer may never end, so another buffer may take this one's place. */
  void abandon(Buffer buffer) {
    buffer.link = null;
    available++;
  }

  /** Takes an abandoned buffer whose transfer has ended after all. */
  void recover(Buffer buffer) {
    free.push(buffer);
  }
}
