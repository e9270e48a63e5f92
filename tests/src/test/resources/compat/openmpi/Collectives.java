import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.*;

/** Collectives, in place and not, and operators. */
final class Collectives {
  static final int[] COUNTS = {1, 0, 2, 1, -99};
  static final int[] PLACES = {4, 99, 0, 3, -99};

  final Intracomm world = MPI.COMM_WORLD;
  final int rank = world.getRank();

  Collectives() throws MPIException {}

  void check() throws MPIException {
    equalBlocks();
    varyingBlocks();
    reductions();
    pairsAndComplexNumbers();
    anOperatorGetsItsBufferWhole();
  }

  void equalBlocks() throws MPIException {
    int[] all = rank == 1 ? Check.ints(0, 11, 0, 0) : Check.ints(10 + rank);
    world.gather(all, 1, MPI.INT, 1);
    Check.equal(
        "gather in place", all, rank == 1 ? Check.ints(10, 11, 12, 13) : Check.ints(10 + rank));
    IntBuffer mine = Check.direct(0);
    world.iScatter(rank == 1 ? all : null, 1, MPI.INT, mine, 1, MPI.INT, 1).waitFor();
    Check.equal("scatter", mine.get(0), 10 + rank);
    int[] same = {rank, rank + 10, rank + 20, rank + 30};
    world.allToAll(same, 1, MPI.INT, same, 1, MPI.INT);
    Check.equal(
        "one array as both",
        same,
        Check.ints(10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3));
    world.allGather(same, 1, MPI.INT);
    Check.equal("all-gather in place", same, Check.ints(0, 11, 22, 33));
  }

  void varyingBlocks() throws MPIException {
    int[] all = new int[5];
    world.allGatherv(
        Check.ints(rank + 1, -rank), COUNTS[rank], MPI.INT, all, COUNTS, PLACES, MPI.INT);
    Check.equal("all-gather", all, Check.ints(3, -2, 0, 4, 1));
    int[] mine = new int[2];
    if (rank == 0) {
      world.scatterv(all, COUNTS, PLACES, MPI.INT, 0);
    } else {
      world.scatterv(mine, COUNTS[rank], MPI.INT, 0);
    }
    Check.equal("scatter in place", mine, new int[][] {{0, 0}, {0, 0}, {3, -2}, {4, 0}}[rank]);
    Datatype[] types = {MPI.INT, MPI.INT, MPI.INT, MPI.INT};
    int[] ones = {1, 1, 1, 1};
    int[] got = new int[4];
    world.allToAllw(
        Check.ints(rank), ones, new int[4], types, got, ones, Check.ints(12, 8, 4, 0), types);
    Check.equal("displacements in bytes", got, Check.ints(3, 2, 1, 0));
  }

  void reductions() throws MPIException {
    int[] sum = {rank};
    world.reduce(sum, 1, MPI.INT, MPI.SUM, 2);
    Check.equal("reduce in place", sum[0], rank == 2 ? 6 : rank);
    int[] shares = {1, 2, 3, 4};
    world.reduceScatter(shares, COUNTS, MPI.INT, MPI.SUM);
    Check.equal(
        "shares", Arrays.copyOf(shares, COUNTS[rank]), new int[][] {{4}, {}, {8, 12}, {16}}[rank]);
    IntBuffer prefix = Check.direct(rank + 1);
    world.iExScan(prefix, 1, MPI.INT, MPI.PROD).waitFor();
    Check.equal("exclusive scan", prefix.get(0), Check.ints(1, 1, 2, 6)[rank]);
    int[] local = {5};
    Comm.reduceLocal(Check.ints(7), local, 1, MPI.INT, MPI.MAX);
    Check.equal("local", local[0], 7);
  }

  void pairsAndComplexNumbers() throws MPIException {
    ByteBuffer pairs = MPI.newByteBuffer(2 * MPI.doubleInt.getExtent());
    DoubleInt.Data second = MPI.doubleInt.getData(pairs, 1);
    second.putValue(rank % 3);
    second.putIndex(rank);
    world.allReduce(pairs, 2, MPI.DOUBLE_INT, MPI.MAXLOC);
    Check.equal(
        "location", new Object[] {second.getValue(), second.getIndex()}, new Object[] {2.0, 2});
    double[] number = {1, 1};
    world.allReduce(number, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    Check.equal("(1 + i)^4", DoubleComplex.get(number).getReal(), -4.0);
  }

  void anOperatorGetsItsBufferWhole() throws MPIException {
    int length = 200_000;
    UserFunction appendDigits =
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype type) {
            Check.equal(
                "whole", Check.ints(count, ((int[]) in).length), Check.ints(length, length));
            int[] result = (int[]) inOut;
            result[count - 1] = Integer.parseInt("" + ((int[]) in)[count - 1] + result[count - 1]);
          }
        };
    int[] values = new int[length];
    values[length - 1] = rank + 1;
    world.allReduce(values, length, MPI.INT, new Op(appendDigits, false));
    Check.equal("rank order", values[length - 1], 1234);
  }
}
