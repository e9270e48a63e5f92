package jmpi.internal.datatype;

/** Copies of one shape, a fixed distance apart. */
final class Repeat extends Shape {
  final long count;
  final long stride;
  final Shape part;

  private Repeat(long count, long stride, Shape part) {
    long last = Math.multiplyExact(count - 1, stride);
    super(
        Math.multiplyExact(count, part.size),
        Math.addExact(part.low, Math.min(0, last)),
        Math.addExact(part.high, Math.max(0, last)),
        part.dense && stride == part.size,
        count * part.primitives,
        part.kinds);
    this.count = count;
    this.stride = stride;
    this.part = part;
  }

  /** The flattest shape that says the same, so that copying takes the longest runs. */
  static Shape of(long count, long stride, Shape part) {
    if (count == 0 || part.size == 0) {
      return Run.EMPTY;
    }
    if (count == 1) {
      return part;
    }
    if (part instanceof Run run && stride == run.size) {
      return new Run(run.primitive, Math.multiplyExact(count, run.primitives));
    }
    if (part instanceof Repeat inner && stride == inner.count * inner.stride) {
      return new Repeat(Math.multiplyExact(count, inner.count), inner.stride, inner.part);
    }
    return new Repeat(count, stride, part);
  }

  /** Walks copies of a shape that go on for as long as {@code bytes} asks. */
  static void walkCopies(
      Shape part, long stride, long origin, long at, long bytes, RunVisitor visitor) {
    long address = origin + at / part.size * stride;
    long skipped = at % part.size;
    long left = bytes;
    if (skipped != 0) {
      long head = Math.min(left, part.size - skipped);
      part.walk(address, skipped, head, visitor);
      address += stride;
      left -= head;
    }
    long whole = left / part.size;
    if (!part.dense) {
      for (long i = 0; i < whole; i++) {
        part.walkParts(address + i * stride, 0, part.size, visitor);
      }
    } else if (whole > 0 && stride == part.size) {
      visitor.run(address + part.low, whole * part.size);
    } else if (whole > 0) {
      visitor.runs(address + part.low, part.size, stride, whole);
    }
    long tail = left - whole * part.size;
    if (tail > 0) {
      part.walk(address + whole * stride, 0, tail, visitor);
    }
  }

  /** The primitives before a position in copies of a shape, or -1 inside a primitive. */
  static long primitivesInCopies(Shape part, long position) {
    long rest = part.primitivesBefore(position % part.size);
    return rest < 0 ? -1 : position / part.size * part.primitives + rest;
  }

  @Override
  void walkParts(long origin, long at, long bytes, RunVisitor visitor) {
    walkCopies(part, stride, origin, at, bytes, visitor);
  }

  @Override
  long primitivesBefore(long position) {
    return primitivesInCopies(part, position);
  }
}
