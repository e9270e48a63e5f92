package jmpi.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing message. */
final class Encoder {
  private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

  private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.nativeOrder());
  private int depth;

  /** The buffer, with room for this many more bytes. */
  ByteBuffer room(long bytes) {
    if (bytes > buffer.remaining()) {
      long needed = buffer.position() + bytes;
      if (needed > MOST_BYTES) {
        throw new IllegalArgumentException("it takes more than 2 GiB");
      }
      int capacity = (int) Math.min(MOST_BYTES, Math.max(needed, 2L * buffer.capacity()));
      buffer = ByteBuffer.allocate(capacity).order(buffer.order()).put(buffer.flip());
    }
    return buffer;
  }

  void writeInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  void write(Form form, @Nullable Object value) throws ReflectiveOperationException {
    room(1).put(value == null ? (byte) 0 : 1);
    if (value != null) {
      if (++depth > Form.MOST_DEPTH) {
        throw new IllegalArgumentException("it has a cycle, or is nested over " + Form.MOST_DEPTH);
      }
      form.writing().write(this, value);
      depth--;
    }
  }

  byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }
}
