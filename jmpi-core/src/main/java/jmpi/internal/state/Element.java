package jmpi.internal.state;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jmpi.Data;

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
    return switch (array) {
      case double[] cells -> Data.of(cells, 0, count);
      case float[] cells -> Data.of(cells, 0, count);
      case long[] cells -> Data.of(cells, 0, count);
      case int[] cells -> Data.of(cells, 0, count);
      case short[] cells -> Data.of(cells, 0, count);
      case char[] cells -> Data.of(cells, 0, count);
      case boolean[] cells -> Data.of(cells, 0, count);
      default -> Data.of((byte[]) array, 0, count);
    };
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
