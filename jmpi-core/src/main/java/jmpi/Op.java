package jmpi;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import jmpi.internal.reduction.Operator;
import jmpi.internal.reduction.Predefined;
import jmpi.internal.reduction.UserOperator;

/**
 * A reduction operator, like {@code MPI_Op}: an associative way to combine two elements. Operators
 * are immutable, and need no freeing. The predefined ones also take derived types that hold a
 * single primitive type.
 */
public sealed interface Op permits Operator {
  /** For numbers. Integers wrap around, and {@code char} is unsigned. */
  Op SUM = Predefined.SUM;

  /** For numbers. */
  Op PRODUCT = Predefined.PRODUCT;

  /** For numbers, as {@link Math#min}: a NaN wins. */
  Op MIN = Predefined.MIN;

  /** For numbers, as {@link Math#max}: a NaN wins. */
  Op MAX = Predefined.MAX;

  /** For booleans and integers, of which all but 0 are true. */
  Op LOGICAL_AND = Predefined.LOGICAL_AND;

  /** For booleans and integers. */
  Op LOGICAL_OR = Predefined.LOGICAL_OR;

  /** For booleans and integers. */
  Op LOGICAL_XOR = Predefined.LOGICAL_XOR;

  /** For booleans and integers. */
  Op BITWISE_AND = Predefined.BITWISE_AND;

  /** For booleans and integers. */
  Op BITWISE_OR = Predefined.BITWISE_OR;

  /** For booleans and integers. */
  Op BITWISE_XOR = Predefined.BITWISE_XOR;

  /**
   * {@code MPI_MINLOC}: for pairs of a value and an index: the least value, with the least index
   * that has it.
   */
  Op MIN_LOCATION = Predefined.MIN_LOCATION;

  /**
   * {@code MPI_MAXLOC}: for pairs of a value and an index: the greatest value, with the least index
   * that has it.
   */
  Op MAX_LOCATION = Predefined.MAX_LOCATION;

  /** For one-sided accumulation only: the incoming element replaces the target's. */
  Op REPLACE = Predefined.REPLACE;

  /** For one-sided accumulation only: the target's element stays. */
  Op NO_OP = Predefined.NO_OP;

  /** The body of an operator on any datatype. It may run on any thread, and must not call jmpi. */
  @FunctionalInterface
  interface Combiner {
    /**
     * Sets each element of {@code rightAndResult} to {@code left op right}, where the left stands
     * for lower ranks. Both hold as many elements as the reduction has, of its datatype, and are
     * valid only during the call; reach the values with {@link Data#copyTo}.
     */
    void combine(Data left, Data rightAndResult);
  }

  /** {@code MPI_Op_create}: an operator on any datatype, applied in rank order. */
  static Op of(Combiner combiner) {
    return UserOperator.of(combiner);
  }

  /** An operator on {@code int} elements, applied in rank order. */
  static Op ofInts(IntBinaryOperator function) {
    return UserOperator.ofInts(function);
  }

  /** An operator on {@code long} elements, applied in rank order. */
  static Op ofLongs(LongBinaryOperator function) {
    return UserOperator.ofLongs(function);
  }

  /** An operator on {@code double} elements, applied in rank order. */
  static Op ofDoubles(DoubleBinaryOperator function) {
    return UserOperator.ofDoubles(function);
  }

  /**
   * An operator on {@code float} elements, applied in rank order. Results are narrowed, as by a
   * cast.
   */
  static Op ofFloats(DoubleBinaryOperator function) {
    return UserOperator.ofFloats(function);
  }

  /**
   * An operator on {@code short} elements, applied in rank order. Results are narrowed, as by a
   * cast.
   */
  static Op ofShorts(IntBinaryOperator function) {
    return UserOperator.ofShorts(function);
  }

  /**
   * An operator on {@code char} elements, applied in rank order. Results are narrowed, as by a
   * cast.
   */
  static Op ofChars(IntBinaryOperator function) {
    return UserOperator.ofChars(function);
  }

  /**
   * An operator on {@code byte} elements, applied in rank order. Results are narrowed, as by a
   * cast.
   */
  static Op ofBytes(IntBinaryOperator function) {
    return UserOperator.ofBytes(function);
  }

  /** An operator on {@code boolean} elements, applied in rank order. */
  static Op ofBooleans(BinaryOperator<Boolean> function) {
    return UserOperator.ofBooleans(function);
  }

  /** This operator with the promise that it commutes, which allows faster algorithms. */
  Op commutative();

  /** {@code MPI_Op_commutative}: whether ranks' elements may be combined in any order. */
  boolean isCommutative();

  /**
   * {@code MPI_Reduce_local}: sets each element of {@code rightAndResult} to {@code left op right}.
   */
  void apply(Data left, Data rightAndResult);
}
