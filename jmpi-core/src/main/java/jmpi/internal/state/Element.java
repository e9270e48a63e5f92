package jmpi.internal.state;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jmpi.Data;
import jmpi.internal.datatype.PrimitiveArrays;

/** The primitive type of an array's cells. */
record Element(Class<?> type) {
  Object newArray(int length) {
    return Array.newInstance(type, length);
  }

  int bytes() {
    return (int) data(newArray(0), 0).type().size();
  }

  /** The first cells of an array of this type. */
  static Data data(Object array, int count) {
    return PrimitiveArrays.view(array, count);
  }

  /** The first cells of a checkpoint's bytes, which are little-endian on every machine. */
  Data stored(byte[] bytes, int count) {
    int size = bytes();
    ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, count * size).order(ByteOrder.LITTLE_ENDIAN);
    return Data.of(
        switch (size) {
          case Long.BYTES -> buffer.asLongBuffer();
          case Integer.BYTES -> buffer.asIntBuffer();
          case Short.BYTES -> buffer.asShortBuffer();
          default -> buffer;
        });
  }
}
