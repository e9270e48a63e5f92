package jmpi.miniapps.cloverleaf;

import jmpi.Communicator;
import jmpi.miniapps.common.Failure;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** One rank's part in running a deck from its first step to its last. */
final class Simulation {
  /** Windows, halo buffers and array headers together, as so many more rows and columns. */
  private static final int SCRATCH_LINES = 200;

  private final Run run;
  private final Communicator world;
  private final Deck deck;
  private final Report report;
  private final Profile profile = new Profile();
  private final Fields fields;
  private final TimeStep timeStep;
  private final Hydro hydro;
  private final VtkOutput vtk;
  private int step;
  private double time;

  /** Collective: sets up this rank's chunk. */
  Simulation(Run run, Deck deck) {
    this.run = run;
    this.deck = deck;
    world = run.world();
    report = new Report(run);
    Problem problem = deck.problem();
    Decomposition grid = Decomposition.of(problem.mesh(), world.size());
    Chunk chunk = new Chunk(problem.mesh(), grid, world.rank());
    requireRoom(run, chunk);
    report.start(problem.mesh(), grid);
    fields = new Fields(chunk);
    for (State state : problem.states()) {
      state.paint(fields);
    }
    timeStep = new TimeStep(world, fields, problem.control());
    hydro = new Hydro(world, fields, timeStep, profile);
    vtk = new VtkOutput(run, fields, grid);
  }

  private static void requireRoom(Run run, Chunk chunk) {
    String mesh = "a mesh of " + chunk.mesh.xCells() + " x " + chunk.mesh.yCells() + " cells";
    double doubles =
        (double) Fields.PER_CELL * chunk.width * (chunk.ny + Chunk.MARGIN)
            + (double) SCRATCH_LINES * (chunk.nx + chunk.ny);
    run.requireMemory(doubles * Double.BYTES, mesh);
  }

  /** Collective. */
  Results runToEnd() {
    summarize();
    snapshot();
    world.barrier();
    double start = Run.seconds();
    profile.start();
    while (true) {
      step++;
      double dt = hydro.chooseStep();
      if (timeStep.hasCollapsed()) {
        run.onFirstRank(
            () -> {
              throw timeStep.collapse(step);
            });
      }
      report.step(step, time, timeStep.limitName(), dt);
      hydro.advance(dt);
      time += dt;
      if (deck.problem().control().isOver(step, time)) {
        return finish(start);
      }
      if (isDue(deck.summaryFrequency())) {
        summarize();
      }
      if (isDue(deck.visitFrequency())) {
        snapshot();
      }
      profile.charge(Profile.Part.OUTPUT);
    }
  }

  private boolean isDue(int frequency) {
    return frequency != 0 && step % frequency == 0;
  }

  private Summary summarize() {
    Summary summary = Summary.of(world, fields);
    run.check(summary::requireFinite);
    report.summary(step, time, summary);
    return summary;
  }

  private void snapshot() {
    if (deck.visitFrequency() != 0) {
      vtk.write(step);
    }
  }

  private Results finish(double start) {
    Summary summary = summarize();
    snapshot();
    profile.charge(Profile.Part.OUTPUT);
    double seconds = Run.seconds() - start;
    deck.test().ifPresent(test -> verify(test, summary.kineticEnergy()));
    report.end(seconds, step, deck.problem().mesh());
    if (deck.profiled()) {
      profile.print(run, seconds);
    }
    return new Results(seconds)
        .count("steps", step)
        .figure("mass", summary.mass())
        .figure("internal_energy", summary.internalEnergy())
        .figure("kinetic_energy", summary.kineticEnergy());
  }

  /** A miss fails the run, unless the deck has been edited into another problem. */
  private void verify(TestProblem test, double kineticEnergy) {
    report.verdict(test, kineticEnergy);
    run.onFirstRank(
        () -> {
          if (test.accepts(kineticEnergy)) {
            return;
          }
          if (test.problem().equals(deck.problem())) {
            throw Failure.failedRun(
                "the kinetic energy is " + kineticEnergy + ", not " + test.kineticEnergy());
          }
          run.printf(" The deck's mesh, states or steps are not those of that test problem\n");
        });
  }
}
