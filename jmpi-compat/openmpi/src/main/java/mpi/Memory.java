package mpi;

import java.nio.Buffer;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/** Views of what programs pass as buffers. */
final class Memory {
  private Memory() {}

  /** {@code count} elements of a type from the start of a buffer, whatever that holds. */
  static Data view(@Nullable Object buffer, int count, Datatype type) {
    // The common pairs are spelled out, since they then make one view instead of two.
    if (buffer instanceof byte[] array && Datatype.BYTE.equals(type)) {
      return Data.of(array, 0, count);
    }
    if (buffer instanceof double[] array && Datatype.DOUBLE.equals(type)) {
      return Data.of(array, 0, count);
    }
    if (buffer instanceof int[] array && Datatype.INT.equals(type)) {
      return Data.of(array, 0, count);
    }
    if (buffer instanceof Buffer nio) {
      return BufferViews.of(nio, count, type);
    }
    return whole(buffer).as(type, count);
  }

  /** All of a buffer. Null is a buffer of no bytes. */
  static Data whole(@Nullable Object buffer) {
    return switch (buffer) {
      case null -> Data.empty();
      case Buffer nio -> whole(nio);
      case byte[] array -> Data.of(array);
      case boolean[] array -> Data.of(array);
      case char[] array -> Data.of(array);
      case short[] array -> Data.of(array);
      case int[] array -> Data.of(array);
      case long[] array -> Data.of(array);
      case float[] array -> Data.of(array);
      case double[] array -> Data.of(array);
      default ->
          throw new MpiException(
              Kind.BUFFER,
              "a buffer is an array of primitives or a NIO buffer, not "
                  + buffer.getClass().getTypeName());
    };
  }

  /** Open MPI ignores a buffer's position and limit. */
  private static Data whole(Buffer buffer) {
    return Data.of(buffer.remaining() == buffer.capacity() ? buffer : buffer.duplicate().clear());
  }
}
