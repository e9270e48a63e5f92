package jmpi.miniapps.minimd;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Run;

/** One rank's part in following the atoms through time, by the velocity Verlet method. */
final class Simulation {
  /** Where the faster kernel has saved as much time as it took to compile. */
  private static final double LONG_RUN_ATOM_STEPS = 6e6;

  private final Run run;
  private final Communicator world;
  private final Settings settings;
  private final Deck deck;
  private final Layout layout;
  private final Atoms atoms;
  private final double mass;
  private final Timers timers = new Timers();
  private final Migration migration;
  private final Ghosts ghosts;
  private final Neighbours neighbours;
  private final Potential potential;
  private long nextSort;

  Simulation(Run run, Settings settings, Layout layout, Atoms atoms, double mass) {
    this.run = run;
    this.settings = settings;
    this.layout = layout;
    this.atoms = atoms;
    this.mass = mass;
    world = run.world();
    deck = settings.deck();
    migration = new Migration(world, layout.domain(), atoms);
    ghosts = new Ghosts(world, layout.domain(), atoms, settings, timers);
    neighbours = new Neighbours(layout.domain(), atoms, settings, layout.bins());
    boolean longRun =
        run.warmsUp() || (double) layout.atoms() * deck.steps() >= LONG_RUN_ATOM_STEPS;
    potential =
        settings.tables().isPresent()
            ? new EmbeddedAtom(settings.tables().get(), atoms, neighbours)
            : new LennardJones(deck, atoms, neighbours, longRun);
  }

  /** Collective: runs all steps, and returns the last state. */
  Thermo run(Report report) {
    rebuild(0);
    potential.computeForces();
    Thermo state = measure(0);
    report.addState(state, 0);
    world.barrier();
    timers.reset();

    double halfKick = deck.timeStep() / 2 / (mass * deck.units().kineticEnergy);
    for (int step = 1; step <= deck.steps(); step++) {
      atoms.kick(halfKick);
      atoms.drift(deck.timeStep());
      if (step % deck.rebuildEvery() == 0) {
        rebuild(step);
      }
      timers.enter(Timers.Phase.FORCE);
      potential.computeForces();
      timers.enter(Timers.Phase.OTHER);
      atoms.kick(halfKick);
      if (step == deck.steps() || (deck.thermoEvery() > 0 && step % deck.thermoEvery() == 0)) {
        state = measure(step);
        report.addState(state, timers.total());
      }
      run.endStep();
    }
    timers.enter(Timers.Phase.OTHER);
    return state;
  }

  /** Gives each atom to the rank that it has moved to, and finds ghosts and neighbours afresh. */
  private void rebuild(int step) {
    timers.enter(Timers.Phase.MIGRATION);
    requireFinite(world.allReduce(migration.wrap(), Op.LOGICAL_AND), step);
    migration.run();
    if (settings.sortEvery() > 0 && step >= nextSort) {
      neighbours.sortAtoms();
      nextSort += settings.sortEvery();
    }
    ghosts.rebuild();
    potential.connect(ghosts);
    timers.enter(Timers.Phase.NEIGHBOURS);
    neighbours.rebuild(ghosts);
  }

  private Thermo measure(int step) {
    timers.enter(Timers.Phase.FORCE);
    Potential.Tally tally = new Potential.Tally();
    potential.measure(tally);
    timers.enter(Timers.Phase.OTHER);
    double[] sums = {mass * atoms.sumOfSquaredSpeeds(), tally.energy, tally.virial};
    world.allReduce(Data.of(sums), Op.SUM);
    requireFinite(Double.isFinite(sums[0] + sums[1] + sums[2]), step);
    return new Thermo(
        step,
        Thermo.temperature(deck.units(), sums[0], layout.atoms()),
        sums[1] / layout.atoms(),
        Thermo.pressure(deck.units(), sums[0], sums[2], layout.domain().volume()));
  }

  /** All ranks must pass the same verdict. */
  private void requireFinite(boolean finite, int step) {
    if (!finite) {
      run.check(
          () -> {
            throw CommandException.failed(
                "the state is not finite at step "
                    + step
                    + ": atoms overlap, or the time step is too long");
          });
    }
  }

  Timers timers() {
    return timers;
  }

  long pairs() {
    return neighbours.own().pairs() + neighbours.withGhosts().pairs();
  }
}
