package jmpi.internal.reduction;

import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.internal.datatype.Primitive;

/** An operator that a program defines. */
public final class UserOperator implements Operator {
  /** The two kinds of function that a program may give. */
  private sealed interface Body {}

  private record General(Op.Combiner combiner) implements Body {}

  private record Elementwise(Primitive type, Kernel<?> kernel) implements Body {}

  private final Body body;
  private final boolean commutative;

  private UserOperator(Body body, boolean commutative) {
    this.body = body;
    this.commutative = commutative;
  }

  public static Op of(Op.Combiner combiner) {
    return new UserOperator(new General(Objects.requireNonNull(combiner)), false);
  }

  public static Op ofInts(IntBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.INT,
        new Kernel<>(int[].class) {
          @Override
          void combine(int[] left, int[] right, int[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = function.applyAsInt(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofLongs(LongBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.LONG,
        new Kernel<>(long[].class) {
          @Override
          void combine(long[] left, long[] right, long[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = function.applyAsLong(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofDoubles(DoubleBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.DOUBLE,
        new Kernel<>(double[].class) {
          @Override
          void combine(double[] left, double[] right, double[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = function.applyAsDouble(left[i], right[i]);
            }
          }
        });
  }

  @Override
  public Op commutative() {
    return commutative ? this : new UserOperator(body, true);
  }

  @Override
  public boolean isCommutative() {
    return commutative;
  }

  @Override
  public void apply(Data left, Data rightAndResult) {
    Operator.applyLocally(this, left, rightAndResult);
  }

  @Override
  public boolean accepts(Datatype type) {
    return !(body instanceof Elementwise loop) || type.primitive().orElse(null) == loop.type;
  }

  @Override
  public Reducer reducerFor(Datatype type) {
    return switch (body) {
      case General general -> new CombinerReducer(general.combiner, type, commutative);
      case Elementwise loop -> new ArrayReducer<>(loop.kernel, loop.type, commutative);
    };
  }

  @Override
  public String toString() {
    return body instanceof Elementwise loop
        ? "an operator on " + loop.type
        : "a program's operator";
  }

  private static Op elementwise(Primitive type, Kernel<?> kernel) {
    return new UserOperator(new Elementwise(type, kernel), false);
  }
}
