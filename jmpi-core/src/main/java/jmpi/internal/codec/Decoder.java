package jmpi.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A message being read. No length in it can make the reader allocate more than it could hold. */
final class Decoder {
  private final ByteBuffer buffer;
  private int depth;

  Decoder(byte[] bytes) {
    buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  ByteBuffer buffer() {
    return buffer;
  }

  int readLength(long leastBytesEach) {
    int length = buffer.getInt();
    if (length < 0 || length * leastBytesEach > buffer.remaining()) {
      throw new IllegalArgumentException("it ends too soon");
    }
    return length;
  }

  @Nullable Object read(Form form) throws ReflectiveOperationException {
    if (buffer.get() == 0) {
      return null;
    }
    if (++depth > Form.MOST_DEPTH) {
      throw new IllegalArgumentException("it is nested over " + Form.MOST_DEPTH + " deep");
    }
    Object value = form.reading().read(this);
    depth--;
    return value;
  }
}
