package jmpi.miniapps.minimd;

import java.util.Optional;
import jmpi.NoStaticState;
import jmpi.Op;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Results;
import jmpi.miniapps.common.Run;

/** Follows atoms in a periodic box at constant energy, and reports their thermodynamics. */
@NoStaticState
public final class MiniMd {
  static final Miniapp APP = Miniapp.repeatable("minimd", Settings.USAGE, MiniMd::simulate);

  private MiniMd() {}

  /** Runs one rank. */
  public static void main(String[] arguments) {
    APP.launch(arguments);
  }

  private static Results simulate(Run run) {
    Settings settings = run.together(() -> Settings.read(run));
    Deck deck = settings.deck();
    Optional<Double> tableMass = settings.tables().map(Funcfl::mass);
    Start start =
        deck.dataFile().isPresent()
            ? new DataFile(run, deck.dataFile().get())
            : new Lattice(run.world(), deck, tableMass.orElse(1.0));
    Layout layout = Layout.plan(run, settings, start);
    Report report = new Report(run, settings, layout);

    run.print("# Create System:\n");
    Atoms atoms = layout.allocate(deck.reach());
    double startMass = start.fill(layout.domain(), atoms);
    run.print("# Done .... \n");
    report.printSettings();

    Simulation simulation =
        new Simulation(run, settings, layout, atoms, tableMass.orElse(startMass));
    Thermo last = simulation.run(report);
    long atomsAtEnd = run.world().allReduce((long) atoms.own, Op.SUM);
    report.finish(simulation, atoms, atomsAtEnd);
    return new Results(simulation.timers().total())
        .count("atoms", atomsAtEnd)
        .count("steps", deck.steps())
        .figure("temperature", last.temperature())
        .figure("energy", report.printedEnergy(last))
        .figure("pressure", last.pressure())
        .figure("energy_per_atom", last.energy());
  }
}
