package jmpi.miniapps.laplace;

import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** The {@code laplace} command. Each rank solves the whole plate. */
public final class Laplace {
  static final Miniapp APP = new Miniapp("laplace", "usage: laplace\n", Laplace::run);

  private static final int SIZE = 1000;

  private Laplace() {}

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Results run(Run run) {
    run.check(run.arguments()::finish);
    double[][][] grids = new double[2][SIZE + 2][SIZE + 2];
    for (double[][] grid : grids) {
      for (int i = 0; i <= SIZE + 1; i++) {
        grid[i][SIZE + 1] = 100.0 / SIZE * i;
        grid[SIZE + 1][i] = 100.0 / SIZE * i;
      }
    }
    Band band = new Band(1, SIZE + 1, SIZE);
    double start = Run.seconds();
    int iterations = 1;
    while (band.relax(grids[(iterations + 1) % 2], grids[iterations % 2]) > 0.01) {
      iterations++;
    }
    return new Results(Run.seconds() - start).count("iterations", iterations);
  }
}
