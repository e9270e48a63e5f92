package jmpi.internal.state;

import java.lang.reflect.Array;
import java.util.Arrays;

/** A flat or nested primitive array, seen as numbered lines along its last dimension. */
final class LocalArray {
  /** What every JVM can allocate. */
  private static final int LONGEST = Integer.MAX_VALUE - 8;

  private final Object array;
  private final int[] lengths;
  private final boolean nested;

  private LocalArray(Object array, int[] lengths, boolean nested) {
    this.array = array;
    this.lengths = lengths;
    this.nested = nested;
  }

  /** Whether Java's arrays can have this shape. */
  static boolean canHold(long[] lengths, boolean nested) {
    double cells = Arrays.stream(lengths).asDoubleStream().reduce(1, (a, b) -> a * b);
    return Arrays.stream(lengths).allMatch(n -> n <= LONGEST) && (nested || cells <= LONGEST);
  }

  static LocalArray allocate(Element element, long[] shape, boolean nested) {
    int[] lengths = Arrays.stream(shape).mapToInt(Math::toIntExact).toArray();
    Object array =
        nested
            ? Array.newInstance(element.type(), lengths)
            : element.newArray(Arrays.stream(lengths).reduce(1, (a, b) -> a * b));
    return new LocalArray(array, lengths, nested);
  }

  Object array() {
    return array;
  }

  int length(int dimension) {
    return lengths[dimension];
  }

  /** The primitive array that holds a line. A program may swap rows, so none is remembered. */
  Object leaf(long line) {
    return nested ? node(line, lengths.length - 2) : array;
  }

  /** Where a line starts in its leaf. */
  int lineStart(long line) {
    return nested ? 0 : (int) line * lengths[lengths.length - 1];
  }

  boolean hasShapeOf(Object other) {
    return nested ? hasShape(other, 0) : Array.getLength(other) == Array.getLength(array);
  }

  LocalArray with(Object other) {
    return new LocalArray(other, lengths, nested);
  }

  String shape() {
    return Arrays.toString(lengths);
  }

  private Object node(long number, int dimension) {
    if (dimension == 0) {
      return ((Object[]) array)[(int) number];
    }
    Object parent = node(number / lengths[dimension], dimension - 1);
    return ((Object[]) parent)[(int) (number % lengths[dimension])];
  }

  private boolean hasShape(Object node, int dimension) {
    if (node instanceof Object[] children) {
      for (Object child : children) {
        if (child == null || !hasShape(child, dimension + 1)) {
          return false;
        }
      }
    }
    return Array.getLength(node) == lengths[dimension];
  }
}
