package jmpi.miniapps.minixyce;

import java.util.List;
import jmpi.Communicator;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;
import jmpi.miniapps.common.Yaml;

/**
 * Solves G x + C dx/dt = b(t) on this rank's rows: first at rest, where G x = b, and then by
 * backward Euler steps of length h, where (G + C/h) x' = b(t + h) + C x / h. Diodes add their
 * currents to the left of both.
 */
final class Simulation {
  private final Run run;
  private final Communicator world;
  private final Parameters parameters;
  private final Equations equations;
  private final Yaml report;
  private final Newton solver;
  private final int rows;
  private final double[] x;
  private final double[] rightSide;
  private long iterations;
  private double outputSeconds;

  Simulation(Run run, Parameters parameters, Equations equations, Yaml report) {
    this.run = run;
    this.parameters = parameters;
    this.equations = equations;
    this.report = report;
    world = run.world();
    rows = equations.placement.rows();
    Gmres gmres =
        new Gmres(
            world, rows, parameters.restart(), parameters.maxRestarts(), parameters.tolerance());
    Diodes diodes = equations.hasDiodes() ? new Diodes(world, equations.diodeEnds) : null;
    solver = new Newton(gmres, diodes, rows);
    x = new double[rows];
    rightSide = new double[rows];
  }

  /** Collective: takes the given initial state, or finds the DC operating point. */
  void findInitialState() {
    double start = Run.seconds();
    SparseMatrix conductance = new SparseMatrix(world, rows, equations.conductance);
    Report.addMatrix(report, world, rows, conductance);
    report.begin("DCOP Calculation");
    report.add("Init_cond_specified", parameters.initial().isEmpty() ? 0 : 1);
    if (parameters.initial().isEmpty()) {
      equations.sources.addTo(rightSide, parameters.start());
      if (!solver.solve(conductance, rightSide, x)) {
        fail("the DC operating point", "; --init gives a starting state instead");
      }
      iterations += solver.iterations();
      Report.addSolverSettings(report, parameters);
      report.add("GMRES_iterations", solver.iterations());
      report.add("GMRES_restarts", solver.restarts());
      report.add("GMRES_native_residual", solver.residual());
    } else {
      takeGivenState(parameters.initial());
    }
    report.add("DCOP_calculation_time", Run.seconds() - start).end();
  }

  private void takeGivenState(List<Double> values) {
    // The values are in the order of the output. A command line's worth is few enough to share.
    long[] addresses = world.allGatherVarying(equations.placement.outputAddresses());
    for (int column = 0; column < addresses.length; column++) {
      if (equations.placement.isMine(addresses[column])) {
        x[Address.index(addresses[column])] = values.get(column);
      }
    }
  }

  /** Collective: takes all the steps. */
  void runTransient(Recorder recorder) {
    double h = parameters.step();
    double time = parameters.start();
    output(recorder, time);

    double setupStart = Run.seconds();
    SparseMatrix storage = new SparseMatrix(world, rows, equations.storage);
    equations.conductance.addAll(equations.storage, h);
    SparseMatrix stepMatrix = new SparseMatrix(world, rows, equations.conductance);

    double loopStart = Run.seconds();
    long stepIterations = 0;
    double residuals = 0;
    for (long step = 1; step <= parameters.steps(); step++) {
      // A running sum, as in the original: its rounding decides which step meets a pulse's edge.
      time += h;
      storage.multiply(x, rightSide);
      Vectors.scale(rightSide, 1 / h);
      equations.sources.addTo(rightSide, time);
      if (!solver.solve(stepMatrix, rightSide, x)) {
        fail(CFormat.format("step %d, at time %g", step, time), "");
      }
      stepIterations += solver.iterations();
      residuals += solver.residual();
      output(recorder, time);
      run.endStep();
    }
    iterations += stepIterations;
    reportTransient(stepIterations, residuals);
    report.add("Matrix_setup_time", loopStart - setupStart);
    report.add("Transient_calculation_time", Run.seconds() - loopStart).end();
    report.add("I/O File Time", outputSeconds);
  }

  /** The iterations of GMRES so far, those for the operating point included. */
  long iterations() {
    return iterations;
  }

  /** The time that this rank has spent on rows of the table. */
  double outputSeconds() {
    return outputSeconds;
  }

  /** Collective: the length of the vector of unknowns, as one figure to compare runs by. */
  double solutionNorm() {
    return Vectors.norm(world, x);
  }

  private void output(Recorder recorder, double time) {
    double start = Run.seconds();
    recorder.add(time, x, solver);
    outputSeconds += Run.seconds() - start;
  }

  private void reportTransient(long stepIterations, double residuals) {
    report.begin("Transient Calculation");
    report.add("Number_of_time_steps", parameters.steps());
    report.add("Time_start", parameters.start());
    report.add("Time_end", parameters.stop());
    report.add("Time_step", parameters.step());
    Report.addSolverSettings(report, parameters);
    report.add("GMRES_average_iters", stepIterations / parameters.steps());
    report.add("GMRES_average_res", residuals / (double) parameters.steps());
  }

  /** Collective: ends the run. */
  private void fail(String where, String advice) {
    run.onFirstRank(
        () -> {
          Run.requireFinite("the residual of " + where + ",", solver.residual());
          throw CommandException.failed(where + ": " + solver.failure() + advice);
        });
  }
}
