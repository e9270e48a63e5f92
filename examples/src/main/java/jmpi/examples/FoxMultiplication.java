package jmpi.examples;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/**
 * Fox's C = A B on a square grid of ranks, each of which holds one block of each matrix. At every
 * stage, one block of A is broadcast along each row, and the blocks of B roll up their columns.
 *
 * <p>Usage: {@code FoxMultiplication [ORDER [SECONDS]]} on 1, 4, 9... ranks. It repeats for that
 * long, and prints the time of the fastest product.
 */
public final class FoxMultiplication {
  private static final int BAND_ROWS = 32;

  private final int side;
  private final int row;
  private final int column;
  private final int order;

  /** The order of one block. Blocks reach past the matrix if need be, and hold zeros there. */
  private final int block;

  private final double[] a;
  private final double[] b;
  private final double[] c;
  private final double[] borrowed;

  private FoxMultiplication(int order, int side, int rank) {
    this.order = order;
    this.side = side;
    row = rank / side;
    column = rank % side;
    block = Math.ceilDiv(order, side);
    a = blockOf((i, k) -> i + k);
    b = blockOf((k, j) -> k - j);
    c = new double[block * block];
    borrowed = new double[block * block];
  }

  /** Runs one rank. */
  public static void main(String[] args) {
    int order = args.length > 0 ? Integer.parseInt(args[0]) : 200;
    double seconds = args.length > 1 ? Double.parseDouble(args[1]) : 0;
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int side = (int) Math.sqrt(world.size());
      if (side * side != world.size()) {
        world.abort(2, "Fox's algorithm needs a square number of ranks");
      }
      FoxMultiplication fox = new FoxMultiplication(order, side, world.rank());
      double fastest = Double.POSITIVE_INFINITY;
      try (Communicator myRow = world.split(fox.row, fox.column);
          Communicator myColumn = world.split(fox.column, fox.row)) {
        double spent = 0;
        do {
          long start = System.nanoTime();
          fox.multiply(myRow, myColumn);
          double took = world.allReduce((System.nanoTime() - start) * 1e-9, Op.MAX);
          fastest = Math.min(fastest, took);
          spent += took;
        } while (spent < seconds);
      }
      if (!world.allReduce(fox.isExact(), Op.LOGICAL_AND)) {
        throw new IllegalStateException("the product is wrong");
      }
      if (world.rank() == 0) {
        System.out.printf(Locale.ROOT, "order %d, product exact, %.9f seconds%n", order, fastest);
      }
    }
  }

  private void multiply(Communicator myRow, Communicator myColumn) {
    Arrays.fill(c, 0);
    for (int stage = 0; stage < side; stage++) {
      int lender = (row + stage) % side;
      double[] left = column == lender ? a : borrowed;
      myRow.broadcast(Data.of(left), lender);
      addProduct(left);
      myColumn.sendReceiveInPlace(Data.of(b), (row + side - 1) % side, 0, (row + 1) % side, 0);
    }
  }

  /** Goes through B in bands of rows, each of which stays in the cache while it is used. */
  private void addProduct(double[] left) {
    for (int band = 0; band < block; band += BAND_ROWS) {
      for (int i = 0; i < block; i++) {
        for (int k = band; k < Math.min(band + BAND_ROWS, block); k++) {
          addRow(left[i * block + k], k * block, i * block);
        }
      }
    }
  }

  private void addRow(double factor, int from, int to) {
    for (int j = 0; j < block; j++) {
      c[to + j] += factor * b[from + j];
    }
  }

  /** The sum over k of (i + k)(k - j) has a closed form, and doubles hold it exactly. */
  private boolean isExact() {
    double n = order;
    double sum = n * (n - 1) / 2;
    double squares = n * (n - 1) * (2 * n - 1) / 6;
    return Arrays.equals(c, blockOf((i, j) -> squares + (i - j) * sum - n * i * j));
  }

  private double[] blockOf(DoubleBinaryOperator element) {
    double[] values = new double[block * block];
    for (int i = 0; i < Math.min(block, order - row * block); i++) {
      for (int j = 0; j < Math.min(block, order - column * block); j++) {
        values[i * block + j] = element.applyAsDouble(row * block + i, column * block + j);
      }
    }
    return values;
  }
}
