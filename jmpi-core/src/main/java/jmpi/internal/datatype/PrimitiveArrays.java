package jmpi.internal.datatype;

import java.lang.reflect.Array;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** Lets one piece of code serve arrays of all eight primitive types. */
public final class PrimitiveArrays {
  /** The longest array that every JVM can make. */
  public static final int MOST_LENGTH = Integer.MAX_VALUE - 8;

  private PrimitiveArrays() {}

  /** A view of a whole array. */
  public static View view(Object array) {
    return view(array, Array.getLength(array));
  }

  /** The first elements of an array. */
  public static View view(Object array, int count) {
    return array instanceof boolean[] booleans
        ? View.ofBooleans(booleans, 0, count)
        : View.ofArray(array, Array.getLength(array), elementOf(array.getClass()), 0, count);
  }

  public static <A> A make(Class<A> type, int length) {
    return type.cast(Array.newInstance(type.componentType(), length));
  }

  /** A new array of the same type as another. */
  @SuppressWarnings("unchecked") // No class extends an array of primitives.
  public static <A> A like(A array, int length) {
    return (A) make(array.getClass(), length);
  }

  /** Not a pattern switch, since linking the first of those slows a rank's start. */
  static Primitive elementOf(Class<?> arrayType) {
    return switch (arrayType.getName()) {
      case "[B" -> Primitive.BYTE;
      case "[Z" -> Primitive.BOOLEAN;
      case "[C" -> Primitive.CHAR;
      case "[S" -> Primitive.SHORT;
      case "[I" -> Primitive.INT;
      case "[J" -> Primitive.LONG;
      case "[F" -> Primitive.FLOAT;
      case "[D" -> Primitive.DOUBLE;
      default ->
          throw new MpiException(
              Kind.TYPE, arrayType.getTypeName() + " holds no primitives; objects need a Codec");
    };
  }
}
