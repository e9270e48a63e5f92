package jmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** An array whose every cell holds a value that tells its place, so that any rank can check it. */
record Numbered(Class<?> type, List<Axis> axes) {
  private static final List<Class<?>> CELLS =
      List.of(
          double.class,
          float.class,
          long.class,
          int.class,
          short.class,
          char.class,
          byte.class,
          boolean.class);

  /** A {@code block} of 0 is one block a rank, and of -1 a whole dimension. */
  record Axis(int length, int block, int before, int after) {
    Distribution distribution() {
      Distribution cut =
          block > 0
              ? Distribution.blockCyclic(length, block)
              : block == 0 ? Distribution.block(length) : Distribution.whole(length);
      return cut.withHalo(before, after);
    }

    /** Told from the documented layout alone. */
    boolean owns(int local, int localLength, long global) {
      int pitch = block > 0 ? before + block + after : localLength;
      int inBlock = local % pitch;
      int blockEnd = Math.min(pitch, localLength - (local - inBlock)) - after;
      long first = global - inBlock + before;
      return inBlock < before
          ? first == 0
          : inBlock < blockEnd || first + blockEnd - before == length;
    }
  }

  static Numbered random(Random random) {
    int dimensions = 1 + random.nextInt(3);
    Class<?> type = CELLS.get(random.nextInt(CELLS.size()));
    for (int depth = random.nextBoolean() ? 1 : dimensions; depth > 0; depth--) {
      type = type.arrayType();
    }
    return new Numbered(
        type,
        IntStream.range(0, dimensions)
            .mapToObj(
                _ ->
                    new Axis(
                        1 + random.nextInt(14),
                        random.nextInt(-1, 4),
                        random.nextInt(3),
                        random.nextInt(3)))
            .toList());
  }

  DistributedArray<?> register(Malleable job, String name) {
    return job.array(
        name, type, axes.stream().map(Axis::distribution).toArray(Distribution[]::new));
  }

  /** Sets the owned cells only, so that a right value in a halo must have been brought there. */
  void fill(DistributedArray<?> array, int round) {
    forEachCell(
        array,
        cell -> {
          if (owns(array, cell)) {
            Array.set(leaf(array, cell), offset(array, cell), value(array, cell, round));
          }
        });
  }

  /** Collective: all cells are right, halos included, and each has one owner. */
  void check(DistributedArray<?> array, int round, Communicator world) {
    long[] owned = {0};
    forEachCell(
        array,
        cell -> {
          Object found = Array.get(leaf(array, cell), offset(array, cell));
          if (!found.equals(value(array, cell, round))) {
            throw new AssertionError(
                "%s on %s: %s at %s".formatted(this, world, found, Arrays.toString(cell)));
          }
          owned[0] += owns(array, cell) ? 1 : 0;
        });
    assertThat(world.allReduce(owned[0], Op.SUM))
        .as("the owned cells of %s", this)
        .isEqualTo(
            axes.stream().mapToLong(a -> a.before + a.length + a.after).reduce(1, (a, b) -> a * b));
  }

  private void forEachCell(DistributedArray<?> array, Consumer<int[]> action) {
    int[] cell = new int[axes.size()];
    int d = IntStream.range(0, cell.length).allMatch(n -> array.ownedCount(n) > 0) ? 0 : -1;
    while (d >= 0) {
      action.accept(cell);
      for (d = cell.length - 1; d >= 0 && ++cell[d] == array.localLength(d); d--) {
        cell[d] = 0;
      }
    }
  }

  private boolean owns(DistributedArray<?> array, int[] cell) {
    for (int d = 0; d < cell.length; d++) {
      if (!axes.get(d).owns(cell[d], array.localLength(d), array.globalIndex(d, cell[d]))) {
        return false;
      }
    }
    return true;
  }

  private Object value(DistributedArray<?> array, int[] cell, int round) {
    long place = round;
    for (int d = 0; d < cell.length; d++) {
      place = place * 1_000_003 + array.globalIndex(d, cell[d]) + 3;
    }
    int bits = (int) ((place * 0x9e3779b97f4a7c15L) >>> 32);
    return switch (leaf(array, cell)) {
      case double[] _ -> Double.valueOf(bits);
      case float[] _ -> Float.valueOf((float) bits);
      case long[] _ -> Long.valueOf(place);
      case int[] _ -> Integer.valueOf(bits);
      case short[] _ -> Short.valueOf((short) bits);
      case char[] _ -> Character.valueOf((char) bits);
      case byte[] _ -> Byte.valueOf((byte) bits);
      default -> Boolean.valueOf(bits < 0);
    };
  }

  private static Object leaf(DistributedArray<?> array, int[] cell) {
    Object node = array.local();
    for (int d = 0; node instanceof Object[] children; d++) {
      node = children[cell[d]];
    }
    return node;
  }

  private static int offset(DistributedArray<?> array, int[] cell) {
    int offset = 0;
    for (int d = array.local() instanceof Object[] ? cell.length - 1 : 0; d < cell.length; d++) {
      offset = offset * array.localLength(d) + cell[d];
    }
    return offset;
  }
}
