package jmpi.internal.reduction;

import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.internal.datatype.Primitive;
import org.jspecify.annotations.Nullable;

/** An operator that a program defines. */
public final class UserOperator implements Operator {
  /** The two kinds of function that a program may give. */
  private sealed interface Body {}

  private record General(Op.Combiner combiner) implements Body {}

  /** For a narrow type, {@code promoted} is the same operator on {@code int} or {@code double}. */
  private record Elementwise(Primitive type, Kernel<?> kernel, @Nullable Op promoted)
      implements Body {}

  private final Body body;
  private final boolean commutative;
  private final LocalReduction local = new LocalReduction();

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
        null,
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
        null,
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
        null,
        new Kernel<>(double[].class) {
          @Override
          void combine(double[] left, double[] right, double[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = function.applyAsDouble(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofFloats(DoubleBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.FLOAT,
        ofDoubles((left, right) -> (float) function.applyAsDouble(left, right)),
        new Kernel<>(float[].class) {
          @Override
          void combine(float[] left, float[] right, float[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = (float) function.applyAsDouble(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofShorts(IntBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.SHORT,
        ofInts((left, right) -> (short) function.applyAsInt(left, right)),
        new Kernel<>(short[].class) {
          @Override
          void combine(short[] left, short[] right, short[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = (short) function.applyAsInt(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofChars(IntBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.CHAR,
        ofInts((left, right) -> (char) function.applyAsInt(left, right)),
        new Kernel<>(char[].class) {
          @Override
          void combine(char[] left, char[] right, char[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = (char) function.applyAsInt(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofBytes(IntBinaryOperator function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.BYTE,
        ofInts((left, right) -> (byte) function.applyAsInt(left, right)),
        new Kernel<>(byte[].class) {
          @Override
          void combine(byte[] left, byte[] right, byte[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = (byte) function.applyAsInt(left[i], right[i]);
            }
          }
        });
  }

  public static Op ofBooleans(BinaryOperator<Boolean> function) {
    Objects.requireNonNull(function);
    return elementwise(
        Primitive.BOOLEAN,
        null,
        new Kernel<>(byte[].class) {
          @Override
          void combine(byte[] left, byte[] right, byte[] into, int from, int to) {
            for (int i = from; i < to; i++) {
              into[i] = function.apply(left[i] != 0, right[i] != 0) ? (byte) 1 : 0;
            }
          }
        });
  }

  /** The operator for a single value that has been promoted to {@code int} or {@code double}. */
  public static Op promoted(Op op) {
    return op instanceof UserOperator own
            && own.body instanceof Elementwise loop
            && loop.promoted != null
        ? loop.promoted
        : op;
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
    local.apply(this, left, rightAndResult);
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

  private static Op elementwise(Primitive type, @Nullable Op promoted, Kernel<?> kernel) {
    return new UserOperator(new Elementwise(type, kernel, promoted), false);
  }
}
