package jmpi.miniapps.minixyce;

import java.util.Optional;
import jmpi.Communicator;
import jmpi.NoStaticState;
import jmpi.Op;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;
import jmpi.miniapps.common.Yaml;

/** The {@code minixyce} command. {@link Simulation} holds the time loop. */
@NoStaticState
public final class MiniXyce {
  private static final String USAGE =
      """
      usage: minixyce [options]
      Simulates a circuit over time; without one, an RC ladder of 100 stages.
        -c, --circuit FILE        the netlist
        --rc-ladder STAGES        a generated ladder of resistors and capacitors instead
        --rlc-ladder STAGES       the same with inductors
        -ti, --t_start SECONDS    the first time (0)
        -h, --t_step SECONDS      the length of a step (1e-8)
        -tf, --t_stop SECONDS     the last time (5e-6)
        --steps N                 the number of steps, instead of the last time
        -tol, --tolerance SIZE    the residual at which GMRES stops (1e-12)
        -k, --restart N           the iterations between its restarts (10)
        --max_restarts N          fail if one solve needs more restarts (no limit)
        -i, --init VALUE...       every unknown at the start, instead of the DC operating point
        -pf, --params_file FILE   more options, as lines such as 't_step = 1e-8'
        --prev                    take what is not given from the last run in this folder
        --output FILE             the table of results (CIRCUIT_tran_results.prn)
        --no-output               write no files
      """;

  static final Miniapp APP = Miniapp.repeatable("minixyce", USAGE, MiniXyce::run);

  /** A rank's slice of a row of output, and the terms of its matrices, must each fit an array. */
  private static final long MAX_ROWS_PER_RANK = 100_000_000;

  /** Besides the Krylov basis: two vectors, the row starts, and the buffers of the output. */
  private static final double BYTES_PER_UNKNOWN = 100;

  /** Up to four terms: as listed, while the list grows, and in the matrices. */
  private static final double BYTES_PER_DEVICE = 200;

  private MiniXyce() {}

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Results run(Run run) {
    Communicator world = run.world();
    Yaml report = Report.start();
    double start = Run.seconds();
    Parameters parameters = Parameters.read(run);
    Circuit circuit = parameters.circuit();
    Unknowns unknowns = circuit.unknowns();
    Optional<String> output = parameters.output();
    requireMemory(run, parameters);
    output.ifPresent(name -> PrnFile.requireRoom(run, name, unknowns, parameters.steps()));
    double parsingStart = Run.seconds();
    report.add("Parameter_parsing_time", parsingStart - start);

    Equations equations = run.together(() -> new Equations(circuit, world.rank(), world.size()));
    report.add("Netlist_parsing_time", Run.seconds() - parsingStart);
    Report.addCircuit(report, circuit, equations.deviceCounts());
    parameters.remember(run);

    double solverStart = Run.seconds();
    Simulation simulation = new Simulation(run, parameters, equations, report);
    simulation.findInitialState();
    double solverSeconds = Run.seconds() - solverStart;
    try (Recorder recorder =
        output.isPresent()
            ? new PrnFile(run, output.get(), unknowns, equations.placement)
            : Recorder.NONE) {
      double transientStart = Run.seconds();
      simulation.runTransient(recorder);
      solverSeconds += Run.seconds() - transientStart - simulation.outputSeconds();
    }
    // The table is whole only when every rank has written its last slice.
    world.barrier();
    double seconds = Run.seconds() - start;
    // A rank that waits in the solver for another's output counts that as solving: take the least.
    solverSeconds = world.allReduce(solverSeconds, Op.MIN);
    report.add("Total Simulation Time", seconds);
    run.print(report.toString());
    return new Results(seconds)
        .count("unknowns", unknowns.count())
        .count("steps", parameters.steps())
        .count("gmres_iterations", simulation.iterations())
        .figure("solution_norm", simulation.solutionNorm())
        .figure("solve_seconds", solverSeconds)
        .figure("output_seconds", seconds - (solverStart - start) - solverSeconds);
  }

  private static void requireMemory(Run run, Parameters parameters) {
    Circuit circuit = parameters.circuit();
    String problem = "a circuit of " + circuit.unknowns().count() + " unknowns";
    double ranks = run.world().size();
    double rows = (double) circuit.unknowns().count() / ranks;
    double vectors = parameters.restart() + 1;
    run.requireMemory(
        Double.BYTES * vectors * (rows + 2 * vectors)
            + BYTES_PER_UNKNOWN * rows
            + BYTES_PER_DEVICE * (double) circuit.roughDeviceCount() / ranks,
        problem);
    run.onFirstRank(
        () -> {
          if (rows > MAX_ROWS_PER_RANK) {
            throw CommandException.badInput(
                problem + " needs more ranks: each can hold " + MAX_ROWS_PER_RANK);
          }
        });
  }
}
