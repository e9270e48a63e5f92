package jmpi.miniapps.cloverleaf;

import java.util.Optional;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Malleable;
import jmpi.Replicated;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.ResizePlan;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** One rank's part in running a deck from its first step to its last. */
final class Simulation {
  /** Windows, halo buffers and array headers together, as so many more rows and columns. */
  private static final int SCRATCH_LINES = 200;

  /** What a rank works with until the job's size changes. */
  private record Part(Fields fields, TimeStep timeStep, Hydro hydro, Optional<VtkOutput> vtk) {}

  private final Run run;
  private final Malleable job;
  private final Deck deck;
  private final Mesh mesh;
  private final Report report;
  private final Profile profile = new Profile();
  private final Gas gas;
  private final Replicated<Clock> clock;

  /** Collective: registers the state, which the first safe point then makes, loads or receives. */
  Simulation(Run run, Malleable job, Deck deck) {
    this.run = run;
    this.job = job;
    this.deck = deck;
    mesh = deck.problem().mesh();
    report = new Report(run);
    requireRoom();
    gas = Gas.register(job, mesh);
    Clock start = new Clock(0, 0, deck.problem().control().initialStep(), 0);
    clock = job.replicated("clock", Codec.of(Clock.class), start);
  }

  private void requireRoom() {
    Chunk chunk = new Chunk(mesh, decomposition(), run.world().rank());
    double doubles =
        (double) Fields.PER_CELL * chunk.width * (chunk.ny + Chunk.MARGIN)
            + (double) SCRATCH_LINES * (chunk.nx + chunk.ny);
    run.requireMemory(
        doubles * Double.BYTES, "a mesh of " + mesh.xCells() + " x " + mesh.yCells() + " cells");
  }

  private Decomposition decomposition() {
    return Decomposition.of(mesh, run.world().size());
  }

  /** Collective. */
  Results runToEnd(ResizePlan resizes) {
    Part part = null;
    double start = 0;
    while (true) {
      Malleable.Outcome outcome = run.safePoint();
      if (part == null || outcome != Malleable.Outcome.UNCHANGED) {
        boolean first = part == null;
        // The old fields' memory is needed for the new.
        part = null;
        if (outcome == Malleable.Outcome.FRESH) {
          run.warmUp(this::rehearse);
        }
        part = setUp(outcome == Malleable.Outcome.FRESH);
        start = first ? Run.seconds() - clock.get().seconds() : start;
      }
      profile.start();
      Clock now = takeStep(part, start);
      if (deck.problem().control().isOver(now.step(), now.time())) {
        return finish(part, start);
      }
      if (isDue(deck.summaryFrequency())) {
        summarize(part);
      }
      if (isDue(deck.visitFrequency())) {
        snapshot(part);
      }
      profile.charge(Profile.Part.OUTPUT);
      resizes.request(job, now.step());
    }
  }

  /** Collective: a job is made malleable only once, so the warm-up works on the real gas. */
  private void rehearse(Run silent) {
    Communicator world = silent.world();
    TimeControl control = deck.problem().control();
    Fields fields = new Fields(new Chunk(mesh, decomposition(), world.rank()), gas);
    deck.problem().states().forEach(state -> state.paint(fields));
    TimeStep timeStep = new TimeStep(world, fields, control);
    Hydro hydro = new Hydro(world, fields, timeStep, new Profile());
    Report unseen = new Report(silent);
    double time = 0;
    double dt = control.initialStep();
    for (int step = 1; ; step++) {
      dt = hydro.chooseStep(dt);
      if (timeStep.hasCollapsed()) {
        return;
      }
      unseen.step(step, time, timeStep.limitName(), dt);
      hydro.advance(step, dt);
      time += dt;
      unseen.summary(step, time, Summary.of(world, fields));
      if (control.isOver(step, time)) {
        return;
      }
      silent.endStep();
    }
  }

  /** Collective: builds on the gas that this rank holds now. */
  private Part setUp(boolean fresh) {
    Communicator world = run.world();
    Decomposition grid = decomposition();
    int step = clock.get().step();
    Fields fields = new Fields(new Chunk(mesh, grid, world.rank()), gas);
    if (fresh) {
      report.start(mesh, grid);
      deck.problem().states().forEach(state -> state.paint(fields));
    } else {
      report.resumption(step, mesh, grid);
    }
    TimeStep timeStep = new TimeStep(world, fields, deck.problem().control());
    Hydro hydro = new Hydro(world, fields, timeStep, profile);
    Optional<VtkOutput> vtk =
        deck.visitFrequency() == 0
            ? Optional.empty()
            : Optional.of(new VtkOutput(run, fields, grid, step));
    Part part = new Part(fields, timeStep, hydro, vtk);
    if (fresh) {
      summarize(part);
      snapshot(part);
      world.barrier();
    }
    return part;
  }

  private Clock takeStep(Part part, double start) {
    Clock before = clock.get();
    int step = before.step() + 1;
    double dt = part.hydro.chooseStep(before.dt());
    if (part.timeStep.hasCollapsed()) {
      run.onFirstRank(
          () -> {
            throw part.timeStep.collapse(step);
          });
    }
    report.step(step, before.time(), part.timeStep.limitName(), dt);
    part.hydro.advance(step, dt);
    clock.set(new Clock(step, before.time() + dt, dt, Run.seconds() - start));
    return clock.get();
  }

  private boolean isDue(int frequency) {
    return frequency != 0 && clock.get().step() % frequency == 0;
  }

  private Summary summarize(Part part) {
    Summary summary = Summary.of(run.world(), part.fields);
    run.check(summary::requireFinite);
    report.summary(clock.get().step(), clock.get().time(), summary);
    return summary;
  }

  private void snapshot(Part part) {
    part.vtk.ifPresent(vtk -> vtk.write(clock.get().step()));
  }

  private Results finish(Part part, double start) {
    Summary summary = summarize(part);
    snapshot(part);
    profile.charge(Profile.Part.OUTPUT);
    double seconds = Run.seconds() - start;
    int steps = clock.get().step();
    deck.test().ifPresent(test -> verify(test, summary.kineticEnergy()));
    report.end(seconds, steps, mesh);
    if (deck.profiled()) {
      profile.print(run, seconds);
    }
    return new Results(seconds)
        .count("steps", steps)
        .figure("mass", summary.mass())
        .figure("internal_energy", summary.internalEnergy())
        .figure("kinetic_energy", summary.kineticEnergy())
        .count("resizes", job.resizes());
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
            throw CommandException.failed(
                "the kinetic energy is " + kineticEnergy + ", not " + test.kineticEnergy());
          }
          run.printf(" The deck's mesh, states or steps are not those of that test problem\n");
        });
  }
}
