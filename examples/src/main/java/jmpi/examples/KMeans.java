package jmpi.examples;

import java.util.Arrays;
import java.util.Random;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/** Lloyd's k-means: each rank assigns its share of the points, and all add up the new centres. */
public final class KMeans {
  private static final double[][] TRUE_CENTRES = {{0, 0}, {10, 0}, {0, 10}};

  private KMeans() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      double[] x = world.scatterVarying(world.rank() == 0 ? sample(0) : new double[0], 0);
      double[] y = world.scatterVarying(world.rank() == 0 ? sample(1) : new double[0], 0);
      double[][] centres = {{3, 3}, {6, 3}, {3, 6}};

      for (int step = 0; step < 20; step++) {
        double[][] sums = new double[centres.length][3];
        for (int i = 0; i < x.length; i++) {
          double[] sum = sums[nearest(centres, x[i], y[i])];
          sum[0] += x[i];
          sum[1] += y[i];
          sum[2]++;
        }
        world.allReduce(Data.of(sums), Op.SUM);
        Arrays.setAll(
            centres, k -> new double[] {sums[k][0] / sums[k][2], sums[k][1] / sums[k][2]});
      }

      for (int k = 0; k < centres.length; k++) {
        if (!(distance(centres[k], TRUE_CENTRES[k][0], TRUE_CENTRES[k][1]) < 0.05)) {
          throw new AssertionError("the centres came out as " + Arrays.deepToString(centres));
        }
      }
      if (world.rank() == 0) {
        System.out.println("found all 3 centres: " + Arrays.deepToString(centres));
      }
    }
  }

  private static int nearest(double[][] centres, double x, double y) {
    int best = 0;
    for (int k = 1; k < centres.length; k++) {
      best = distance(centres[k], x, y) < distance(centres[best], x, y) ? k : best;
    }
    return best;
  }

  private static double distance(double[] centre, double x, double y) {
    return Math.hypot(centre[0] - x, centre[1] - y);
  }

  /** One coordinate of points that are scattered around the true centres. */
  private static double[] sample(int axis) {
    Random random = new Random(axis);
    double[] values = new double[30_001];
    Arrays.setAll(values, i -> TRUE_CENTRES[i % 3][axis] + random.nextGaussian());
    return values;
  }
}
