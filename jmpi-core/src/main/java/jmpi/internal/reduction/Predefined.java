package jmpi.internal.reduction;

import java.util.Objects;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Op;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.ValueIndex;

/** The operators of the MPI standard. */
public enum Predefined implements Operator {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  LOGICAL_AND,
  LOGICAL_OR,
  LOGICAL_XOR,
  BITWISE_AND,
  BITWISE_OR,
  BITWISE_XOR,
  MIN_LOCATION,
  MAX_LOCATION,
  REPLACE,
  NO_OP;

  @SuppressWarnings("ImmutableEnumChecker") // Each thread's scratch memory, which holds no result.
  private final LocalReduction local = new LocalReduction();

  @Override
  public Op commutative() {
    return this;
  }

  @Override
  public boolean isCommutative() {
    return this != REPLACE && this != NO_OP;
  }

  @Override
  public void apply(Data left, Data rightAndResult) {
    local.apply(this, left, rightAndResult);
  }

  @Override
  public boolean accepts(Datatype type) {
    Datatype element = type.primitive().orElse(null);
    return switch (this) {
      case SUM, PRODUCT, MIN, MAX -> element != null && element != Primitive.BOOLEAN;
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR, BITWISE_AND, BITWISE_OR, BITWISE_XOR ->
          element != null && element != Primitive.FLOAT && element != Primitive.DOUBLE;
      case MIN_LOCATION, MAX_LOCATION -> ValueIndex.of(type) != null;
      case REPLACE, NO_OP -> true;
    };
  }

  @Override
  public Reducer reducerFor(Datatype type) {
    return switch (this) {
      case MIN_LOCATION, MAX_LOCATION ->
          new LocationReducer(Objects.requireNonNull(ValueIndex.of(type)), this == MIN_LOCATION);
      case REPLACE -> new CombinerReducer(Data::copyTo, type, false);
      case NO_OP -> new CombinerReducer((_, _) -> {}, type, false);
      default -> elementwise((Primitive) type.primitive().orElseThrow());
    };
  }

  /** What combines with any integer between these bounds to give that integer. */
  public long identity(long least, long greatest) {
    return switch (this) {
      case PRODUCT, LOGICAL_AND -> 1;
      case MIN -> greatest;
      case MAX -> least;
      case BITWISE_AND -> -1;
      default -> 0;
    };
  }

  /** What combines with any {@code double} to give that number. */
  public double identity() {
    return switch (this) {
      case PRODUCT -> 1;
      case MIN -> Double.POSITIVE_INFINITY;
      case MAX -> Double.NEGATIVE_INFINITY;
      default -> 0;
    };
  }

  private Reducer elementwise(Primitive type) {
    return switch (type) {
      case BYTE, BOOLEAN -> new ArrayReducer<>(new ByteKernel(this), type, true);
      case SHORT -> new ArrayReducer<>(new ShortKernel(this), type, true);
      case CHAR -> new ArrayReducer<>(new CharKernel(this), type, true);
      case INT -> new ArrayReducer<>(new IntKernel(this), type, true);
      case LONG -> new ArrayReducer<>(new LongKernel(this), type, true);
      case FLOAT -> new ArrayReducer<>(new FloatKernel(this), type, true);
      case DOUBLE ->
          this == SUM ? new DoubleSum() : new ArrayReducer<>(new DoubleKernel(this), type, true);
    };
  }
}
