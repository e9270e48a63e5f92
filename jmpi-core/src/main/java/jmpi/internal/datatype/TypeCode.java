package jmpi.internal.datatype;

import java.util.stream.Stream;
import jmpi.Datatype;

/**
 * A datatype in six bits, which every message carries: the first kind of primitive in it, and for a
 * mixed type the next other kind. Unlike a whole {@link TypeSignature}, those two do not depend on
 * the count or on how a type was built. Bytes are passed over, so a type of bytes alone has the
 * code 0, and matches any.
 */
public final class TypeCode {
  public static final int BITS = 6;
  public static final int MASK = (1 << BITS) - 1;
  public static final int ANY = 0;

  private static final int KIND_BITS = 3;
  private static final int KIND_MASK = (1 << KIND_BITS) - 1;

  /** Bytes that are numbers, as in a reduction, and so match only bytes. No type has this code. */
  public static final int ONLY_BYTES = 1 << KIND_BITS;

  private TypeCode() {}

  static int of(Datatype type) {
    return type instanceof Primitive primitive ? primitive.typeCode : ((DerivedType) type).typeCode;
  }

  static int of(Shape shape) {
    int skipped = Primitive.BYTE.bit;
    if ((shape.kinds & ~skipped) == 0) {
      return ANY;
    }
    int first = firstKind(shape, skipped);
    skipped |= 1 << first;
    return (shape.kinds & ~skipped) == 0 ? first : first | firstKind(shape, skipped) << KIND_BITS;
  }

  /** Whether a message of so many bytes, at least one, holds what elements of a type start with. */
  public static boolean suits(int sent, long bytes, Datatype type) {
    int wanted = of(type);
    if (sent == wanted || sent == ANY || wanted == ANY) {
      return true;
    }
    // One kind of primitive may fill the start of a mixed type. Among bytes, its count is unknown.
    Primitive only = primitive(sent);
    return sent == (wanted & KIND_MASK)
        && ((DerivedType.of(type).shape.kinds & Primitive.BYTE.bit) != 0
            || TypeSignature.agree(
                TypeSignature.of(only, bytes / only.size()), TypeSignature.of(type, 1)));
  }

  /** Such as "int", or "a mix of int, double and perhaps more". */
  public static String describe(int code) {
    return code <= KIND_MASK || code == ONLY_BYTES
        ? primitive(code).toString()
        : "a mix that starts with " + primitive(code) + " and " + primitive(code >> KIND_BITS);
  }

  @SuppressWarnings("EnumOrdinal") // A primitive's code is its ordinal.
  private static Primitive primitive(int code) {
    return Primitive.values()[code & KIND_MASK];
  }

  /** The first kind in a shape that is not among some, given as bits. There must be one. */
  private static int firstKind(Shape shape, int skipped) {
    Shape part = shape;
    while (Integer.bitCount(part.kinds & ~skipped) > 1) {
      if (part instanceof Repeat repeat) {
        part = repeat.part;
      } else {
        part =
            Stream.of(((Sequence) part).parts)
                .filter(each -> (each.kinds & ~skipped) != 0)
                .findFirst()
                .orElseThrow();
      }
    }
    return Integer.numberOfTrailingZeros(part.kinds & ~skipped);
  }
}
