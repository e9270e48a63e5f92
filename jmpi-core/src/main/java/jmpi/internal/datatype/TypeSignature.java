package jmpi.internal.datatype;

import java.util.Arrays;
import java.util.StringJoiner;
import jmpi.Datatype;

/**
 * The primitives of a message in their order, which is all of a datatype that a receive must agree
 * with. Each word is a stretch of one kind: its length in bytes, and the kind in the low bits.
 */
public final class TypeSignature {
  /** A longer signature is compared in its first stretches only. */
  public static final int MOST_WORDS = 32;

  private static final int KIND_BITS = 8;
  private static final long KIND_MASK = (1 << KIND_BITS) - 1;
  private static final long[] ANYTHING = {};

  private final long[] words = new long[MOST_WORDS];
  private int length;
  private boolean full;

  private TypeSignature() {}

  /** Plain bytes have the empty signature, since they stand for packed data of any type. */
  public static long[] of(Datatype type, long count) {
    if (type instanceof Primitive primitive) {
      return primitive == Primitive.BYTE
          ? ANYTHING
          : new long[] {(count * primitive.size()) << KIND_BITS | primitive.bit};
    }
    Shape shape = ((DerivedType) type).shape;
    if (shape.kinds == Primitive.BYTE.bit) {
      return ANYTHING;
    }
    TypeSignature signature = new TypeSignature();
    signature.add(shape, count);
    return Arrays.copyOf(signature.words, signature.length);
  }

  /** A type in words; for a mix of primitives, such as "(2 int, 1 double)". */
  @SuppressWarnings("EnumOrdinal") // A primitive's bit is made from its ordinal.
  public static String describe(Datatype type) {
    if (type.primitive().isPresent()) {
      return type.toString();
    }
    StringJoiner stretches = new StringJoiner(", ", "(", ")");
    for (long word : of(type, 1)) {
      Primitive kind = Primitive.values()[Long.numberOfTrailingZeros(word)];
      stretches.add((word >>> KIND_BITS) / kind.size() + " " + kind);
    }
    return stretches.toString();
  }

  /** Whether two signatures agree as far as both go. */
  public static boolean agree(long[] one, long[] other) {
    int shared = Math.min(one.length, other.length);
    for (int i = 0; i < shared; i++) {
      boolean oneEndsHere = i == one.length - 1 && one[i] < other[i];
      boolean otherEndsHere = i == other.length - 1 && other[i] < one[i];
      if ((one[i] & KIND_MASK) != (other[i] & KIND_MASK)
          || (one[i] != other[i] && !oneEndsHere && !otherEndsHere)) {
        return false;
      }
    }
    return true;
  }

  private void add(Shape shape, long copies) {
    if (Integer.bitCount(shape.kinds) <= 1) {
      addStretch(shape.kinds, shape.size * copies);
      return;
    }
    for (long copy = 0; copy < copies && !full; copy++) {
      if (shape instanceof Repeat repeat) {
        add(repeat.part, repeat.count);
      } else {
        for (Shape part : ((Sequence) shape).parts) {
          add(part, 1);
        }
      }
    }
  }

  private void addStretch(int kind, long bytes) {
    if (bytes == 0 || full) {
      return;
    }
    if (length > 0 && (words[length - 1] & KIND_MASK) == kind) {
      words[length - 1] += bytes << KIND_BITS;
    } else if (length < MOST_WORDS) {
      words[length++] = bytes << KIND_BITS | kind;
    } else {
      full = true;
    }
  }
}
