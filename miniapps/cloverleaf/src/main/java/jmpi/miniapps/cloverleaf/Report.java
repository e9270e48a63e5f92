package jmpi.miniapps.cloverleaf;

import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;

/** What a run prints, in the layout of the original's {@code clover.out}. */
final class Report {
  private final Run run;

  Report(Run run) {
    this.run = run;
  }

  void start(Mesh mesh, Decomposition grid) {
    run.printf("CloverLeaf\n   Task Count %6d\n", run.world().size());
    decomposition(mesh, grid);
  }

  void resumption(int step, Mesh mesh, Decomposition grid) {
    run.printf(" Going on after step %d with %d tasks\n", step, run.world().size());
    decomposition(mesh, grid);
  }

  private void decomposition(Mesh mesh, Decomposition grid) {
    int ranks = run.world().size();
    run.printf(
        " Decomposing the mesh of %d by %d cells into %d by %d chunks\n",
        mesh.xCells(), mesh.yCells(), grid.columns(), grid.rows());
    if (grid.chunks() < ranks) {
      run.printf(
          " The mesh is so small that %d of the ranks have no cells\n", ranks - grid.chunks());
    }
  }

  void step(int step, double time, String limit, double dt) {
    run.printf(" Step %7d time %11.7f control %8s    timestep  %9.2E\n", step, time, limit, dt);
  }

  void summary(int step, double time, Summary sums) {
    run.printf(
        "\n Time %.15g\n%13s%16s%16s%16s%16s%16s%16s%16s\n",
        time,
        "",
        "Volume",
        "Mass",
        "Density",
        "Pressure",
        "Internal Energy",
        "Kinetic Energy",
        "Total Energy");
    StringBuilder line = new StringBuilder(CFormat.format(" step:%7d", step));
    double[] columns = {
      sums.volume(),
      sums.mass(),
      sums.mass() / sums.volume(),
      sums.pressure(),
      sums.internalEnergy(),
      sums.kineticEnergy(),
      sums.internalEnergy() + sums.kineticEnergy()
    };
    for (double value : columns) {
      line.append(CFormat.format("%16s", fortranReal(value, 4)));
    }
    run.print(line + "\n\n");
  }

  void verdict(TestProblem problem, double kineticEnergy) {
    run.printf(
        "Test problem%4d is within%16s%% of the expected solution\n This test is considered %s\n",
        problem.number(),
        fortranReal(problem.percentOff(kineticEnergy), 7),
        problem.passes(kineticEnergy) ? "PASSED" : "NOT PASSED");
    if (problem.accepts(kineticEnergy) && !problem.passes(kineticEnergy)) {
      run.print(" Rounding errors grow this large in this unstable flow, so the run stands\n");
    }
  }

  void end(double seconds, int steps, Mesh mesh) {
    run.printf("\n Calculation complete\n Clover is finishing\n Wall clock %.6f\n", seconds);
    run.printf(" Average time per cell %.6E\n", seconds / steps / (double) mesh.cells());
  }

  /** Fortran's E format, whose digits all follow the point: 28 is 0.2800E+02. */
  static String fortranReal(double value, int digits) {
    String scientific = CFormat.format("%." + (digits - 1) + "E", Math.abs(value));
    int e = scientific.indexOf('E');
    int exponent = value == 0 ? 0 : Integer.parseInt(scientific.substring(e + 1)) + 1;
    String mantissa = scientific.substring(0, e).replace(".", "");
    return CFormat.format("%s0.%sE%+03d", value < 0 ? "-" : "", mantissa, exponent);
  }
}
