package jmpi.miniapps.minife;

import java.util.Arrays;

/** A list of integers that grows, without boxing. */
final class Ints {
  private int[] values = new int[64];
  private int size;

  void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size + size / 2);
    }
    values[size++] = value;
  }

  int size() {
    return size;
  }

  /** Whether the list ends with the first {@code count} of these values. */
  boolean endsWith(int[] tail, int count) {
    return size >= count && Arrays.equals(values, size - count, size, tail, 0, count);
  }

  int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
