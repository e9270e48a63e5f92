package jmpi.internal.reduction;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * An operator as a loop over arrays. All three are read at the same index, because the JIT compiler
 * of Java 25 vectorises neither a loop over arrays at different offsets nor one over several
 * segments.
 *
 * @param <A> the type of array
 */
abstract class Kernel<A> {
  private final Class<A> arrayType;

  Kernel(Class<A> arrayType) {
    this.arrayType = arrayType;
  }

  /** Sets {@code into}, which may be either operand, to {@code left op right}. */
  abstract void combine(A left, A right, A into, int from, int to);

  final A newArray(int length) {
    return arrayType.cast(Array.newInstance(arrayType.componentType(), length));
  }

  /** An array, if it is one that this kernel takes. */
  final @Nullable A accepted(@Nullable Object array) {
    return arrayType.isInstance(array) ? arrayType.cast(array) : null;
  }

  /** 0 for 0 and else 1, without a branch. */
  static int truth(int value) {
    return (value | -value) >>> (Integer.SIZE - 1);
  }

  static long truth(long value) {
    return (value | -value) >>> (Long.SIZE - 1);
  }
}
