package jmpi.miniapps.minife;

import java.util.List;
import jmpi.Communicator;
import jmpi.NoStaticState;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/**
 * Assembles and solves steady heat conduction in a unit cube with a heat source, whose face x = 1
 * is held at temperature 1 and the others at 0.
 */
@NoStaticState
public final class MiniFe {
  static final Miniapp APP =
      Miniapp.repeatable("minife", Parameters.USAGE, run -> new MiniFe(run).assembleAndSolve());

  /** Few enough rows for their values to fit one array. */
  private static final long MOST_ROWS = 79_000_000;

  /** Half the matrix, five vectors, and the indices and flags of a row. */
  private static final int BYTES_PER_ROW =
      (Math.ceilDiv(Mesh.MOST_NEIGHBOURS, 2) + 5) * Double.BYTES + 7;

  /** Nine entries, whose indices are copied as they are built, and the halo's buffers. */
  private static final int BYTES_PER_GHOST = 9 * 18 + 36;

  private final Run run;
  private final Communicator world;
  private final double start = Run.seconds();
  private double phaseStart;

  private MiniFe(Run run) {
    this.run = run;
    world = run.world();
  }

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private Results assembleAndSolve() {
    Parameters parameters = run.together(() -> Parameters.read(run));
    Partition partition = partition(parameters);
    Report report = new Report(world, parameters, partition);

    begin("creating/filling mesh...");
    Mesh mesh = new Mesh(partition, world.rank());
    end();
    begin("generating matrix structure...");
    LinearSystem system = LinearSystem.withPatternOf(mesh);
    double structureSeconds = end();
    begin("assembling FE data...");
    system.assemble(mesh);
    report.addSetUp(structureSeconds, end());
    fixTemperatures(mesh, system);
    begin("making matrix indices local...");
    Halo halo = new Halo(world, mesh);
    end();
    long nonzeros = report.addMatrix(mesh, system, halo);

    run.print("Starting CG solver ... \n");
    ConjugateGradients solver = new ConjugateGradients(world, system, halo, parameters.overlap());
    ConjugateGradients.Summary solve = solver.solve(run, parameters.printEvery());
    run.printf("Final Resid Norm: %g\n", solve.finalResidual());
    double error = parameters.verify() ? Verification.check(run, mesh, solver.solution()) : 0;

    double seconds = Run.seconds() - start;
    report.addSolve(solve, nonzeros);
    report.publish(run, seconds);
    Results results =
        new Results(seconds)
            .count("rows", mesh.allNodes().count())
            .count("nonzeros", nonzeros)
            .count("iterations", solve.iterations())
            .figure("initial_residual", solve.initialResidual())
            .figure("final_residual", solve.finalResidual())
            .figure("solve_seconds", solve.times().total());
    return parameters.verify() ? results.figure("solution_error", error) : results;
  }

  /** Collective: shares out the elements, and refuses a share that a rank cannot hold. */
  private Partition partition(Parameters parameters) {
    Box whole = new Box(0, parameters.nx(), 0, parameters.ny(), 0, parameters.nz());
    Partition partition =
        Partition.bisect(whole, world.size()).unbalanced(parameters.loadImbalance());
    Box nodes = partition.nodes(world.rank());
    long rows = nodes.count();
    long ghosts = nodes.grown(1, 1).intersection(whole.grown(0, 1)).count() - rows;
    run.requireMemory(
        (double) rows * BYTES_PER_ROW + (double) ghosts * BYTES_PER_GHOST, parameters.describe());
    run.check(
        () -> {
          if (rows + ghosts > MOST_ROWS) {
            throw CommandException.badInput(
                parameters.describe()
                    + " gives a rank over "
                    + MOST_ROWS
                    + " rows; use more ranks");
          }
        });
    return partition;
  }

  /** The cold faces come first, so the edges of the hot face pass no heat to the inside. */
  private void fixTemperatures(Mesh mesh, LinearSystem system) {
    Box all = mesh.allNodes();
    List<Box> cold =
        List.of(
            all.with(Box.X, 0, 1),
            all.with(Box.Y, 0, 1),
            all.with(Box.Z, 0, 1),
            all.with(Box.Y, all.y1() - 1, all.y1()),
            all.with(Box.Z, all.z1() - 1, all.z1()));
    begin("imposing Dirichlet BC...");
    system.fix(mesh, cold, 0);
    end();
    begin("imposing Dirichlet BC...");
    system.fix(mesh, List.of(all.with(Box.X, all.x1() - 1, all.x1())), 1);
    end();
  }

  private void begin(String phase) {
    run.printf("%30s", phase);
    phaseStart = Run.seconds();
  }

  private double end() {
    double now = Run.seconds();
    run.printf("%gs, total time: %g\n", now - phaseStart, now - start);
    return now - phaseStart;
  }
}
