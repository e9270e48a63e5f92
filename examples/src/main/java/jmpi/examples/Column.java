package jmpi.examples;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Mpi;

/** A column of rank 0's matrix goes to every rank, with no packing by hand. */
public final class Column {
  private static final int N = 4;

  private Column() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      double[] matrix = new double[N * N];
      if (world.rank() == 0) {
        Arrays.setAll(matrix, i -> i);
      }

      Datatype column = Datatype.vector(N, 1, N, Datatype.DOUBLE);
      world.broadcast(Data.of(matrix, 2, N * N - 2).as(column, 1), 0);

      if (matrix[3 * N + 2] != 3 * N + 2 || (world.rank() > 0 && matrix[3 * N + 1] != 0)) {
        throw new AssertionError(Arrays.toString(matrix));
      }
      if (world.rank() == world.size() - 1) {
        System.out.println("column 2 ends in " + matrix[3 * N + 2]);
      }
    }
  }
}
