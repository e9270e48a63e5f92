package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.Data;
import mpjbuf.Buffer;

/** The four arguments by which mpiJava names memory. The offset counts array elements. */
record Slice(Object array, int offset, int count, Datatype type) {
  boolean holdsObjects() {
    return type.base == Base.OBJECT;
  }

  /** The array elements that are used. */
  int size() {
    return count * type.Size();
  }

  /** {@code length} elements, from {@code displacement} extents further on. */
  Slice block(int displacement, int length) {
    return new Slice(array, offset + displacement * type.Extent(), length, type);
  }

  /** A view of the primitives. */
  Data data() {
    if (count == 0 || type.layout.size() == 0) {
      return Data.empty().as(type.layout, count);
    }
    return wholeArray().as(type.layout, (long) offset * type.base.bytes(), count);
  }

  /** The objects, in the order of a message. */
  Object[] objects() {
    return Arrays.stream(indices()).mapToObj(i -> ((Object[]) array)[i]).toArray();
  }

  /** Puts a message's objects in their places. */
  void store(Object[] objects) {
    int[] indices = indices();
    if (objects.length > indices.length) {
      throw new MPIException(objects.length + " objects do not fit in " + indices.length);
    }
    for (int i = 0; i < objects.length; i++) {
      if (objects[i] != null && !array.getClass().getComponentType().isInstance(objects[i])) {
        throw new MPIException(
            "received a " + nameOf(objects[i]) + ", which does not go in a " + nameOf(array));
      }
      ((Object[]) array)[indices[i]] = objects[i];
    }
  }

  private int[] indices() {
    if (size() == 0) {
      return new int[0];
    }
    requireArrayOfType();
    int length = ((Object[]) array).length;
    if (type.layout.equals(jmpi.Datatype.INT)) {
      if (offset < 0 || count < 0 || count > length - offset) {
        throw new MPIException(
            count + " objects from index " + offset + " do not fit in " + length);
      }
      return IntStream.range(offset, offset + count).toArray();
    }
    Data all = Data.of(IntStream.range(0, length).toArray());
    Data used = all.as(type.layout, (long) offset * Integer.BYTES, count);
    int[] indices = new int[size()];
    used.copyTo(Data.of(indices));
    return indices;
  }

  private Data wholeArray() {
    if (array instanceof Buffer buffer && type.base == Base.PACKED) {
      buffer.setSize(Math.max(buffer.getSize(), offset + count));
      return Data.of(Packing.withRoom(buffer, offset + count));
    }
    requireArrayOfType();
    return switch (type.base) {
      case NONE, BYTE, PACKED -> Data.of((byte[]) array);
      case CHAR -> Data.of((char[]) array);
      case SHORT -> Data.of((short[]) array);
      case BOOLEAN -> Data.of((boolean[]) array);
      case INT -> Data.of((int[]) array);
      case LONG -> Data.of((long[]) array);
      case FLOAT -> Data.of((float[]) array);
      case DOUBLE -> Data.of((double[]) array);
      case OBJECT -> throw new MPIException("both sides of a call must be MPI.OBJECT, or neither");
    };
  }

  private void requireArrayOfType() {
    if (!type.base.arrayType.isInstance(array)) {
      throw new MPIException(
          "MPI.%s needs a buffer of type %s, not %s"
              .formatted(type.base, type.base.arrayType.getSimpleName(), nameOf(array)));
    }
  }

  private static String nameOf(Object object) {
    return object == null ? "null" : object.getClass().getTypeName();
  }
}
