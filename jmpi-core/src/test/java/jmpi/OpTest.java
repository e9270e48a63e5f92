package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OpTest {
  private static final Map<Op, LongBinaryOperator> ON_INTEGERS =
      Map.of(
          Op.SUM, Long::sum,
          Op.PRODUCT, (a, b) -> a * b,
          Op.MIN, Math::min,
          Op.MAX, Math::max,
          Op.LOGICAL_AND, (a, b) -> a != 0 && b != 0 ? 1 : 0,
          Op.LOGICAL_OR, (a, b) -> a != 0 || b != 0 ? 1 : 0,
          Op.LOGICAL_XOR, (a, b) -> (a != 0) != (b != 0) ? 1 : 0,
          Op.BITWISE_AND, (a, b) -> a & b,
          Op.BITWISE_OR, (a, b) -> a | b,
          Op.BITWISE_XOR, (a, b) -> a ^ b);

  private static final Map<Op, DoubleBinaryOperator> ON_FLOATS =
      Map.of(
          Op.SUM, Double::sum, Op.PRODUCT, (a, b) -> a * b, Op.MIN, Math::min, Op.MAX, Math::max);

  private static final List<Datatype> INTEGERS =
      List.of(Datatype.BYTE, Datatype.SHORT, Datatype.CHAR, Datatype.INT, Datatype.LONG);
  private static final long[] ODD_INTEGERS = {
    0, 0, 1, -1, Long.MIN_VALUE, Integer.MIN_VALUE, 1L << 32, 256
  };
  private static final double[] ODD_FLOATS = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY};

  private final SplittableRandom random = new SplittableRandom(4);

  /** Runs a check on two vectors in each pairing of memory, short and longer than a chunk. */
  private static void forOperands(Datatype type, BiConsumer<Data, Data> check) {
    for (int count : new int[] {1, 37, 9_001}) {
      List<Supplier<Data>> places =
          List.of(
              () -> array(type, count),
              () -> array(type, count + 3).slice(3, count),
              () -> Data.of(Arena.ofAuto().allocate(count * type.size() + 1).asSlice(1), type));
      for (Supplier<Data> left : places) {
        for (Supplier<Data> right : places) {
          check.accept(left.get(), right.get());
        }
      }
    }
  }

  private static Data array(Datatype type, int count) {
    return switch (type.toString()) {
      case "byte" -> Data.of(new byte[count]);
      case "short" -> Data.of(new short[count]);
      case "char" -> Data.of(new char[count]);
      case "int" -> Data.of(new int[count]);
      case "long" -> Data.of(new long[count]);
      case "float" -> Data.of(new float[count]);
      default -> Data.of(new double[count]);
    };
  }

  /** Fills a view, narrowing each number to its type, and returns the bytes. */
  private static byte[] fill(Data data, IntFunction<Number> element) {
    ByteBuffer bytes = ByteBuffer.allocate((int) data.byteSize()).order(ByteOrder.nativeOrder());
    for (int i = 0; i < data.count(); i++) {
      Number value = element.apply(i);
      switch (data.type().toString()) {
        case "byte" -> bytes.put(value.byteValue());
        case "short", "char" -> bytes.putShort(value.shortValue());
        case "int" -> bytes.putInt(value.intValue());
        case "long" -> bytes.putLong(value.longValue());
        case "float" -> bytes.putInt(Float.floatToIntBits(value.floatValue()));
        default -> bytes.putLong(Double.doubleToLongBits(value.doubleValue()));
      }
    }
    Data.of(bytes.array()).copyTo(data);
    return bytes.array();
  }

  private long[] integers(Data data) {
    int unused = Long.SIZE - Byte.SIZE * (int) data.type().size();
    long[] values = new long[(int) data.count()];
    for (int i = 0; i < values.length; i++) {
      long bits =
          random.nextBoolean()
              ? random.nextLong()
              : ODD_INTEGERS[random.nextInt(ODD_INTEGERS.length)];
      values[i] = data.type().equals(Datatype.CHAR) ? (char) bits : (bits << unused) >> unused;
    }
    fill(data, i -> values[i]);
    return values;
  }

  /** Numbers whose sums and products are exact in a float too. */
  private double[] floats(Data data) {
    double[] values = new double[(int) data.count()];
    Arrays.setAll(
        values,
        _ ->
            random.nextInt(8) == 0
                ? ODD_FLOATS[random.nextInt(ODD_FLOATS.length)]
                : random.nextInt(-999, 999) / 4.0);
    fill(data, i -> values[i]);
    return values;
  }

  @Test
  void everyOperatorAgreesWithJavaOnEveryIntegerTypeInAnyMemory() {
    for (Datatype type : INTEGERS) {
      forOperands(
          type,
          (left, right) -> {
            long[] lefts = integers(left);
            long[] rights = integers(right);
            ON_INTEGERS.forEach(
                (op, model) -> {
                  fill(right, i -> rights[i]);
                  op.apply(left, right);
                  byte[] actual = bytesOf(right);
                  byte[] expected = fill(right, i -> model.applyAsLong(lefts[i], rights[i]));
                  assertThat(Arrays.mismatch(actual, expected))
                      .as("%s on %s", op, right)
                      .isEqualTo(-1);
                });
          });
    }
  }

  /** Up to eight bytes travel in a frame's header, and are combined by code of their own. */
  @Test
  void anAllReduceOfAFewBytesAgreesWithTheLocalOperator() {
    Fabric.SHM.run(
        2,
        world -> {
          for (Datatype type : INTEGERS) {
            ON_INTEGERS.keySet().forEach(op -> checkShortAllReduce(world, type, op));
          }
          for (Datatype type : List.of(Datatype.FLOAT, Datatype.DOUBLE)) {
            ON_FLOATS.keySet().forEach(op -> checkShortAllReduce(world, type, op));
          }
        });
  }

  private static void checkShortAllReduce(Communicator world, Datatype type, Op op) {
    for (int count = 1; count * type.size() <= Long.BYTES; count++) {
      Data first = array(type, count + 1).slice(1, count);
      Data second = Data.of(Arena.ofAuto().allocate(count * type.size()), type);
      fill(first, i -> -7.5 * (i + 1));
      fill(second, i -> 100.25 * i + 3);
      Data result = array(type, count);
      world.allReduce(world.rank() == 0 ? first : second, result, op);
      op.apply(first, second);
      assertThat(bytesOf(result)).as("%s on %s", op, result).isEqualTo(bytesOf(second));
    }
  }

  private static byte[] bytesOf(Data data) {
    byte[] bytes = new byte[(int) data.byteSize()];
    data.copyTo(Data.of(bytes));
    return bytes;
  }

  @Test
  void arithmeticAgreesWithJavaOnFloatsInAnyMemory() {
    for (Datatype type : List.of(Datatype.FLOAT, Datatype.DOUBLE)) {
      forOperands(
          type,
          (left, right) -> {
            double[] lefts = floats(left);
            double[] rights = floats(right);
            ON_FLOATS.forEach(
                (op, model) -> {
                  fill(right, i -> rights[i]);
                  op.apply(left, right);
                  double[] expected = new double[lefts.length];
                  Arrays.setAll(expected, i -> model.applyAsDouble(lefts[i], rights[i]));
                  assertThat(Arrays.mismatch(widened(right), expected))
                      .as("%s on %s", op, right)
                      .isEqualTo(-1);
                });
          });
    }
  }

  private static double[] widened(Data data) {
    double[] values = new double[(int) data.count()];
    if (data.type().equals(Datatype.DOUBLE)) {
      data.copyTo(Data.of(values));
    } else {
      float[] narrow = new float[values.length];
      data.copyTo(Data.of(narrow));
      Arrays.setAll(values, i -> narrow[i]);
    }
    return values;
  }

  @Test
  void booleanArraysCombine() {
    boolean[] result = {false, true, false, true};
    Op.LOGICAL_XOR.apply(Data.of(new boolean[] {false, false, true, true}), Data.of(result));
    assertThat(result).containsExactly(false, true, true, false);
  }

  @Test
  void aDerivedTypeOfOnePrimitiveCombinesAndKeepsItsGaps() {
    Datatype everyOther = Datatype.resized(Datatype.INT, 0, 8);
    int[] result = {1, 2, 3, 4};
    Op.SUM.apply(
        Data.of(new int[] {10, 20, 30, 40}).as(everyOther, 2), Data.of(result).as(everyOther, 2));
    assertThat(result).containsExactly(11, 2, 33, 4);
  }

  @Test
  void ofEqualValuesTheLowerIndexWins() {
    Datatype pair = Datatype.pair(Datatype.DOUBLE, Datatype.DOUBLE);
    double[] left = {1, 9, 5, 3, 5, 8, Double.NaN, 6};
    double[] least = {2, 0, 5, 4, 5, 4, -1, 1};
    double[] greatest = least.clone();
    Op.MIN_LOCATION.apply(Data.of(left).as(pair, 4), Data.of(least).as(pair, 4));
    Op.MAX_LOCATION.apply(Data.of(left).as(pair, 4), Data.of(greatest).as(pair, 4));
    assertThat(Arrays.toString(least)).isEqualTo("[1.0, 9.0, 5.0, 3.0, 5.0, 4.0, NaN, 6.0]");
    assertThat(Arrays.toString(greatest)).isEqualTo("[2.0, 0.0, 5.0, 3.0, 5.0, 4.0, NaN, 6.0]");
  }

  @Test
  void aProgramsOperatorKeepsItsOperandsInOrder() {
    int[] ints = {1};
    Op.ofInts((left, right) -> left - right).apply(Data.of(new int[] {10}), Data.of(ints));
    assertThat(ints).containsExactly(9);
    double[] doubles = {2};
    Op divide = Op.ofDoubles((left, right) -> left / right);
    divide.apply(Data.of(new double[] {10}), Data.of(doubles));
    assertThat(doubles).containsExactly(5);
    assertThat(divide.isCommutative()).isFalse();
    assertThat(divide.commutative().isCommutative()).isTrue();
  }

  @Test
  void aRepeatedApplyAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Data doubles = Data.of(new double[4000]);
    Data shifted = Data.of(new double[4001]).slice(1, 4000);
    Data offHeap = Data.of(Arena.ofAuto().allocate(doubles.byteSize()), Datatype.DOUBLE);
    Data ints = Data.of(new int[2]);
    Data pair = Data.of(new int[2]).as(Datatype.pair(Datatype.INT, Datatype.INT), 1);
    Data otherPair = ints.as(pair.type(), 1);
    Op own = Op.ofDoubles(Math::hypot);
    long least = Long.MAX_VALUE;
    // The first rounds make the scratch memory, and link the JDK's accessors.
    for (int round = 0; round < 300 && least > 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      Op.SUM.apply(shifted, doubles);
      Op.SUM.apply(ints, ints);
      Op.MAX.apply(doubles, offHeap);
      Op.REPLACE.apply(offHeap, shifted);
      Op.MIN_LOCATION.apply(pair, otherPair);
      own.apply(doubles, shifted);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  @Test
  void replaceTakesTheLeftAndNoOpKeepsTheRight() {
    int[] target = {1};
    Op.NO_OP.apply(Data.of(new int[] {2}), Data.of(target));
    assertThat(target).containsExactly(1);
    Op.REPLACE.apply(Data.of(new int[] {2}), Data.of(target));
    assertThat(target).containsExactly(2);
  }

  @Test
  void anOperatorRefusesATypeThatItIsNotDefinedOn() {
    Data doubles = Data.of(new double[1]);
    assertThatThrownBy(() -> Op.BITWISE_OR.apply(doubles, doubles))
        .hasMessage("BITWISE_OR is not defined on double");
    assertThatThrownBy(() -> Op.MIN_LOCATION.apply(doubles, doubles))
        .hasMessageContaining("not defined");
    assertThatThrownBy(() -> Op.ofInts(Integer::sum).apply(doubles, doubles))
        .hasMessage("an operator on int is not defined on double");
    assertThatThrownBy(() -> Op.SUM.apply(Data.of(new long[1]), doubles))
        .hasMessageContaining("cannot combine");
  }
}
