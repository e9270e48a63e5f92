package jmpi.internal.datatype;

import java.util.Arrays;

/** Shapes one after another in the message, each at an address of its own. None is empty. */
final class Sequence extends Shape {
  final long[] addresses;
  final Shape[] parts;

  /** Each part's position, so that a piece of a message is found by bisection. */
  private final long[] starts;

  private Sequence(long[] addresses, Shape[] parts) {
    long[] starts = new long[parts.length];
    long size = 0;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    long primitives = 0;
    int kinds = 0;
    boolean dense = true;
    for (int i = 0; i < parts.length; i++) {
      Shape part = parts[i];
      long partLow = Math.addExact(addresses[i], part.low);
      dense &= part.dense && (i == 0 || partLow == high);
      starts[i] = size;
      size = Math.addExact(size, part.size);
      low = Math.min(low, partLow);
      high = Math.max(high, Math.addExact(addresses[i], part.high));
      primitives += part.primitives;
      kinds |= part.kinds;
    }
    super(size, low, high, dense, primitives, kinds);
    this.addresses = addresses;
    this.parts = parts;
    this.starts = starts;
  }

  /** Drops empty parts and joins runs that touch. Takes the arrays over. */
  static Shape of(long[] addresses, Shape[] parts) {
    int kept = 0;
    for (int i = 0; i < parts.length; i++) {
      if (parts[i].size == 0) {
        continue;
      }
      if (kept > 0
          && parts[kept - 1] instanceof Run last
          && parts[i] instanceof Run next
          && last.primitive == next.primitive
          && addresses[kept - 1] + last.size == addresses[i]) {
        parts[kept - 1] = new Run(last.primitive, Math.addExact(last.primitives, next.primitives));
      } else {
        addresses[kept] = addresses[i];
        parts[kept++] = parts[i];
      }
    }
    if (kept == 0) {
      return Run.EMPTY;
    }
    if (kept == 1 && addresses[0] == 0) {
      return parts[0];
    }
    return new Sequence(Arrays.copyOf(addresses, kept), Arrays.copyOf(parts, kept));
  }

  /** The index of the last start that is not after a position. */
  static int partAt(long[] starts, long position) {
    if (position == 0) {
      return 0;
    }
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  void walkParts(long origin, long at, long bytes, RunVisitor visitor) {
    int i = partAt(starts, at);
    long skipped = at - starts[i];
    for (long left = bytes; left > 0; i++, skipped = 0) {
      long piece = Math.min(left, parts[i].size - skipped);
      parts[i].walk(origin + addresses[i], skipped, piece, visitor);
      left -= piece;
    }
  }

  @Override
  long primitivesBefore(long position) {
    int last = partAt(starts, position);
    long count = parts[last].primitivesBefore(position - starts[last]);
    for (int i = 0; i < last && count >= 0; i++) {
      count += parts[i].primitives;
    }
    return count;
  }
}
