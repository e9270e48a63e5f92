import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The calls that both halves of a mixed job make on two ranks, and what they must give. */
abstract class Values {
  static final List<Class<?>> TYPES =
      List.of(
          byte.class,
          char.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class,
          boolean.class);
  static final int[] COUNTS = {1, 2};
  static final int[] STARTS = {0, 1};

  int rank;
  int type;

  /** Makes a call with {@code n} elements for each rank. */
  abstract void call(String name, Object in, Object out, int n, int root) throws Exception;

  void check() throws Exception {
    for (type = 0; type < TYPES.size(); type++) {
      for (int n : new int[] {3, 20_000}) {
        expect("swap", n, 0, n, i -> value(1 - rank, i));
        expect("allgather", n, 0, 2 * n, i -> value(i / n, i % n));
        expect("alltoall", n, 0, 2 * n, i -> value(i / n, rank * n + i % n));
        for (int root : new int[] {0, 1}) {
          expect("bcast", n, root, n, i -> value(root, i));
          expect("gather", n, root, rank == root ? 2 * n : 0, i -> value(i / n, i % n));
          expect("scatter", n, root, n, i -> value(root, rank * n + i));
          expect("reduce", n, root, rank == root ? n : 0, this::combined);
        }
        expect("allreduce", n, 0, n, this::combined);
        expect("scan", n, 0, n, i -> rank == 0 ? value(0, i) : combined(i));
      }
      expect("allgatherv", 2, 0, 3, i -> i == 0 ? value(0, 0) : value(1, i - 1));
      expect("reducescatter", 2, 0, COUNTS[rank], i -> combined(rank + i));
    }
    System.out.println("rank " + rank + " checked");
  }

  boolean isBoolean() {
    return TYPES.get(type) == boolean.class;
  }

  private int value(int ofRank, int index) {
    return (7 * ofRank + index) % (isBoolean() ? 2 : 50);
  }

  /** Booleans are combined by LOR, and numbers by MAX. */
  private int combined(int index) {
    return Math.max(value(0, index), value(1, index));
  }

  private void expect(String name, int n, int root, int length, IntUnaryOperator right)
      throws Exception {
    Object in = array(2 * n, i -> value(rank, i));
    Object out = name.equals("bcast") ? in : array(2 * n, i -> 0);
    call(name, in, out, n, root);
    Object expected = array(length, right);
    for (int i = 0; i < length; i++) {
      if (!Array.get(out, i).equals(Array.get(expected, i))) {
        throw new AssertionError(name + " of " + n + " " + TYPES.get(type) + ", at " + i);
      }
    }
  }

  private Object array(int length, IntUnaryOperator values) {
    Object array = Array.newInstance(TYPES.get(type), length);
    for (int i = 0; i < length; i++) {
      int value = values.applyAsInt(i);
      switch (array) {
        case boolean[] flags -> flags[i] = value == 1;
        case char[] letters -> letters[i] = (char) value;
        default -> Array.setByte(array, i, (byte) value);
      }
    }
    return array;
  }
}
