package jmpi.internal.reduction;

import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import jmpi.Data;
import jmpi.Op;

/** An operator that a program defines. */
public record UserOperator(Op.Combiner combiner, boolean isCommutative) implements Operator {
  public static Op of(Op.Combiner combiner) {
    return new UserOperator(combiner, false);
  }

  public static Op ofInts(IntBinaryOperator function) {
    return of(
        (left, right) -> {
          int[] first = new int[(int) left.count()];
          int[] second = new int[first.length];
          left.copyTo(Data.of(first));
          right.copyTo(Data.of(second));
          java.util.Arrays.setAll(second, i -> function.applyAsInt(first[i], second[i]));
          Data.of(second).copyTo(right);
        });
  }

  public static Op ofLongs(LongBinaryOperator function) {
    return of(
        (left, right) -> {
          long[] first = new long[(int) left.count()];
          long[] second = new long[first.length];
          left.copyTo(Data.of(first));
          right.copyTo(Data.of(second));
          java.util.Arrays.setAll(second, i -> function.applyAsLong(first[i], second[i]));
          Data.of(second).copyTo(right);
        });
  }

  public static Op ofDoubles(DoubleBinaryOperator function) {
    return of(
        (left, right) -> {
          double[] first = new double[(int) left.count()];
          double[] second = new double[first.length];
          left.copyTo(Data.of(first));
          right.copyTo(Data.of(second));
          java.util.Arrays.setAll(second, i -> function.applyAsDouble(first[i], second[i]));
          Data.of(second).copyTo(right);
        });
  }

  @Override
  public Op commutative() {
    return new UserOperator(combiner, true);
  }

  @Override
  public void apply(Data left, Data rightAndResult) {
    combiner.combine(left, rightAndResult);
  }
}
