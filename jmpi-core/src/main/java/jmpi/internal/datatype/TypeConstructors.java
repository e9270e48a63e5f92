package jmpi.internal.datatype;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import jmpi.Datatype;
import jmpi.Datatype.Order;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.DerivedType.Markers;
import org.jspecify.annotations.Nullable;

/** MPI's type constructors. A {@code unit} is the bytes that a stride or offset counts in. */
public final class TypeConstructors {
  private TypeConstructors() {}

  public static Datatype contiguous(long count, Datatype element) {
    return repeat("contiguous", count, 1, element.extent(), DerivedType.of(element));
  }

  public static Datatype vector(
      long count, long blockLength, long stride, long unit, Datatype element) {
    DerivedType block = repeat("vector", blockLength, 1, element.extent(), DerivedType.of(element));
    return repeat("vector", count, stride, unit, block);
  }

  public static Datatype indexed(long blockLength, long[] offsets, long unit, Datatype element) {
    long[] blockLengths = new long[offsets.length];
    Arrays.fill(blockLengths, blockLength);
    return indexed(blockLengths, offsets, unit, element);
  }

  public static Datatype indexed(long[] blockLengths, long[] offsets, long unit, Datatype element) {
    Datatype[] types = new Datatype[offsets.length];
    Arrays.fill(types, element);
    return blocks("indexed", blockLengths, offsets, unit, types);
  }

  public static Datatype struct(long[] blockLengths, long[] byteOffsets, Datatype[] types) {
    requireOneEach("struct", types.length, "types", byteOffsets.length, "offsets");
    return blocks("struct", blockLengths, byteOffsets, 1, types);
  }

  public static Datatype subarray(
      long[] arraySizes, long[] boxSizes, long[] starts, Order order, Datatype element) {
    requireOneEach("subarray", arraySizes.length, "array sizes", boxSizes.length, "box sizes");
    requireOneEach("subarray", arraySizes.length, "array sizes", starts.length, "starts");
    DerivedType old = DerivedType.of(element);
    Shape box = old.shape;
    long stride = element.extent();
    long corner = 0;
    try {
      for (int i = 0; i < arraySizes.length; i++) {
        int axis = order == Order.COLUMN_MAJOR ? i : arraySizes.length - 1 - i;
        if (starts[axis] < 0
            || boxSizes[axis] < 0
            || boxSizes[axis] > Math.subtractExact(arraySizes[axis], starts[axis])) {
          throw new MpiException(
              Kind.TYPE,
              "subarray: %d elements from index %d do not fit in the %d of dimension %d"
                  .formatted(boxSizes[axis], starts[axis], arraySizes[axis], axis));
        }
        box = Repeat.of(boxSizes[axis], stride, box);
        corner += starts[axis] * stride;
        stride = Math.multiplyExact(stride, arraySizes[axis]);
      }
      Shape shape = Sequence.of(new long[] {corner}, new Shape[] {box});
      return new DerivedType("subarray", shape, new Markers(0, stride), old.pair);
    } catch (ArithmeticException e) {
      throw DerivedType.tooLarge("subarray", e);
    }
  }

  private static DerivedType repeat(
      String constructor, long count, long stride, long unit, DerivedType part) {
    if (count < 0) {
      throw new MpiException(Kind.TYPE, constructor + ": a negative count or length, " + count);
    }
    try {
      long strideBytes = Math.multiplyExact(stride, unit);
      Markers markers =
          count == 0 || part.markers == null
              ? null
              : Markers.join(
                  part.markers, part.markers, Math.multiplyExact(count - 1, strideBytes));
      Shape shape = Repeat.of(count, strideBytes, part.shape);
      return new DerivedType(constructor, shape, markers, part.pair);
    } catch (ArithmeticException e) {
      throw DerivedType.tooLarge(constructor, e);
    }
  }

  private static Datatype blocks(
      String constructor, long[] lengths, long[] offsets, long unit, Datatype[] types) {
    requireOneEach(constructor, lengths.length, "block lengths", offsets.length, "offsets");
    long[] addresses = new long[offsets.length];
    Shape[] parts = new Shape[offsets.length];
    Set<@Nullable ValueIndex> pairs = new HashSet<>();
    Markers markers = null;
    DerivedType block = null;
    try {
      for (int i = 0; i < offsets.length; i++) {
        if (block == null || lengths[i] != lengths[i - 1] || !types[i].equals(types[i - 1])) {
          block = repeat(constructor, lengths[i], 1, types[i].extent(), DerivedType.of(types[i]));
          pairs.add(block.pair);
        }
        addresses[i] = Math.multiplyExact(offsets[i], unit);
        parts[i] = block.shape;
        if (block.markers != null) {
          markers = Markers.join(markers, block.markers, addresses[i]);
        }
      }
      ValueIndex pair = pairs.size() == 1 ? pairs.iterator().next() : null;
      return new DerivedType(constructor, Sequence.of(addresses, parts), markers, pair);
    } catch (ArithmeticException e) {
      throw DerivedType.tooLarge(constructor, e);
    }
  }

  private static void requireOneEach(
      String constructor, int count, String things, int otherCount, String others) {
    if (count != otherCount) {
      throw new MpiException(
          Kind.TYPE,
          constructor + ": " + count + " " + things + " but " + otherCount + " " + others);
    }
  }
}
