package jmpi.internal.datatype;

import org.jspecify.annotations.Nullable;

/**
 * Where the primitives of a type lie, as a tree whose size follows the type's description and not
 * its counts. Addresses are bytes from the shape's origin; positions are bytes of the packed
 * message. The constructors throw {@link ArithmeticException} if either passes 64 bits.
 */
abstract sealed class Shape permits Run, Repeat, Sequence {
  /** The packed bytes. */
  final long size;

  /** The lowest address used. */
  final long low;

  /** The address after the highest used. */
  final long high;

  /** Whether the packed bytes lie as they are in memory, from {@link #low}. */
  final boolean dense;

  /** The number of primitives. */
  final long primitives;

  /** The bits of the kinds of primitive used. */
  final int kinds;

  Shape(long size, long low, long high, boolean dense, long primitives, int kinds) {
    this.size = size;
    this.low = low;
    this.high = high;
    this.dense = dense;
    this.primitives = primitives;
    this.kinds = kinds;
  }

  /** Visits the runs of {@code bytes}, at least one, from position {@code at}. */
  final void walk(long origin, long at, long bytes, RunVisitor visitor) {
    if (dense) {
      visitor.run(origin + low + at, bytes);
    } else {
      walkParts(origin, at, bytes, visitor);
    }
  }

  abstract void walkParts(long origin, long at, long bytes, RunVisitor visitor);

  /** The primitives before a position inside this shape, or -1 if it is inside a primitive. */
  abstract long primitivesBefore(long position);

  /** The only kind of primitive used, if there is exactly one. */
  final @Nullable Primitive onlyPrimitive() {
    for (Primitive primitive : Primitive.values()) {
      if (kinds == primitive.bit) {
        return primitive;
      }
    }
    return null;
  }

  /** The size of the widest primitive used. */
  final long alignment() {
    long widest = 1;
    for (Primitive primitive : Primitive.values()) {
      if ((kinds & primitive.bit) != 0) {
        widest = Math.max(widest, primitive.size());
      }
    }
    return widest;
  }
}
