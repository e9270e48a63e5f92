package jmpi.miniapps.minimd;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;
import jmpi.miniapps.common.Yaml;

/** What a run prints, in the original's lines, and its YAML report. */
final class Report {
  private static final String VARIANT = "miniMD for jmpi";

  private final Run run;
  private final Settings settings;
  private final Deck deck;
  private final Layout layout;
  private final List<Thermo> states = new ArrayList<>();
  private final String fileName;

  /** Collective: refuses a report that could not be written. */
  Report(Run run, Settings settings, Layout layout) {
    this.run = run;
    this.settings = settings;
    this.layout = layout;
    deck = settings.deck();
    fileName = settings.yamlFile() ? fileName() : "";
    if (settings.yamlFile()) {
      run.requireWritable(fileName);
    }
  }

  private static String fileName() {
    LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
    return DateTimeFormatter.ofPattern("'miniMD-'uuuu-MM-dd-HH-mm-ss'.yaml'", Locale.ROOT)
        .format(now);
  }

  void printSettings() {
    run.printf("# %s output ...\n# Run Settings: \n", VARIANT);
    setting("MPI processes", "%d", run.world().size());
    setting("OpenMP threads", "%d", 1);
    setting("Inputfile", "%s", deck.name());
    setting("Datafile", "%s", deck.dataFile().orElse("None"));
    run.print("# Physics Settings: \n");
    setting("ForceStyle", "%s", forceStyle());
    settings.tables().ifPresent(tables -> setting("Potential", "%s", tables.name()));
    setting("Force Parameters", "%.2f %.2f", deck.epsilon(), deck.sigma());
    setting("Units", "%s", deck.units());
    setting("Atoms", "%d", layout.atoms());
    setting("Atom types", "%d", settings.types());
    setting("System size", "%s (unit cells: %s)", sides(), cells());
    setting("Density", "%f", layout.density());
    setting("Force cutoff", "%f", settings.cutoff());
    setting("Timestep size", "%f", deck.timeStep());
    run.print("# Technical Settings: \n");
    setting("Neigh cutoff", "%f", deck.reach());
    setting("Half neighborlists", "%d", half());
    setting("Neighbor bins", "%s", bins());
    setting("Neighbor frequency", "%d", deck.rebuildEvery());
    setting("Sorting frequency", "%d", settings.sortEvery());
    setting("Thermo frequency", "%d", deck.thermoEvery());
    setting("Ghost Newton", "%d", newton());
    setting("Use intrinsics", "%d", 0);
    setting("Do safe exchange", "%d", 1);
    setting("Size of float", "%d", Double.BYTES);
    run.print("\n# Starting dynamics ...\n# Timestep T U P Time\n");
  }

  private void setting(String name, String format, Object... values) {
    run.printf("\t# %s: %s\n", name, CFormat.format(format, values));
  }

  void addState(Thermo state, double seconds) {
    run.printf(
        "%d %e %e %e %6.3f\n",
        state.step(), state.temperature(), printedEnergy(state), state.pressure(), seconds);
    if (wantsYaml() && run.world().rank() == 0) {
      states.add(state);
    }
  }

  double printedEnergy(Thermo state) {
    return state.energy() * deck.units().printedEnergy;
  }

  /** Collective: the summary of times, and the YAML report if that is wanted. */
  void finish(Simulation simulation, Atoms atoms, long atomsAtEnd) {
    Timers timers = simulation.timers();
    int ranks = run.world().size();
    run.print("\n\n# Performance Summary:\n# MPI_proc OMP_threads nsteps natoms t_total t_force");
    run.print(" t_neigh t_comm t_other performance perf/thread grep_string t_extra\n");
    run.printf(
        "%d 1 %d %d %f %f %f %f %f %f %f PERF_SUMMARY %f\n\n\n",
        ranks,
        deck.steps(),
        atomsAtEnd,
        timers.total(),
        timers.seconds(Timers.Phase.FORCE),
        timers.seconds(Timers.Phase.NEIGHBOURS),
        timers.allCommunication(),
        timers.seconds(Timers.Phase.OTHER),
        atomStepsPerSecond(timers),
        atomStepsPerSecond(timers) / ranks,
        timers.seconds(Timers.Phase.MIGRATION));
    if (wantsYaml()) {
      String text = yaml(simulation, atoms);
      if (settings.yamlScreen()) {
        run.print(text);
      }
      if (settings.yamlFile()) {
        run.write(fileName, text);
      }
    }
  }

  private String yaml(Simulation simulation, Atoms atoms) {
    Yaml yaml = new Yaml();
    addConfiguration(yaml);
    addStates(yaml);
    Timers timers = simulation.timers();
    yaml.begin("time").begin("total").add("time", timers.total());
    yaml.add("performance", atomStepsPerSecond(timers));
    yaml.add("performance_proc", atomStepsPerSecond(timers) / run.world().size()).end();
    yaml.add("force", overRanks(timers.seconds(Timers.Phase.FORCE)).getAverage());
    yaml.add("neigh", overRanks(timers.seconds(Timers.Phase.NEIGHBOURS)).getAverage());
    yaml.add("comm", overRanks(timers.allCommunication()).getAverage());
    yaml.add("other", overRanks(timers.seconds(Timers.Phase.OTHER)).getAverage()).end();
    yaml.begin("per_rank");
    addSpread(yaml, "force_time", timers.seconds(Timers.Phase.FORCE));
    addSpread(yaml, "neigh_time", timers.seconds(Timers.Phase.NEIGHBOURS));
    addSpread(yaml, "comm_time", timers.allCommunication());
    addSpread(yaml, "other_time", timers.seconds(Timers.Phase.OTHER));
    addSpread(yaml, "nlocal", atoms.own);
    addSpread(yaml, "nghost", atoms.ghosts);
    addSpread(yaml, "neighs", (double) simulation.pairs());
    return yaml.end().toString();
  }

  private void addConfiguration(Yaml yaml) {
    yaml.begin("run_configuration").add("variant", VARIANT);
    yaml.add("mpi_processes", run.world().size()).add("thread_teams", 1).add("threads", 1);
    yaml.addQuoted("datafile", deck.dataFile().orElse("None")).add("units", deck.units().name());
    yaml.add("atoms", layout.atoms()).add("atom_types", settings.types());
    yaml.add("system_size", sides()).add("unit_cells", cells()).add("density", layout.density());
    yaml.add("force_type", forceStyle()).add("force_cutoff", settings.cutoff());
    yaml.add("force_params", CFormat.format("%.2f %.2f", deck.epsilon(), deck.sigma()));
    yaml.add("neighbor_cutoff", deck.reach()).add("neighbor_type", half());
    yaml.add("neighbor_bins", bins()).add("neighbor_frequency", deck.rebuildEvery());
    yaml.add("sort_frequency", settings.sortEvery()).add("timestep_size", deck.timeStep());
    yaml.add("thermo_frequency", deck.thermoEvery()).add("ghost_newton", newton());
    yaml.add("use_intrinsics", 0).add("safe_exchange", 1).add("float_size", Double.BYTES).end();
  }

  private void addStates(Yaml yaml) {
    yaml.begin("thermodynamic_output");
    for (Thermo state : states) {
      yaml.add("- timestep", state.step());
      yaml.add("  T*", CFormat.format("%.10g", state.temperature()));
      yaml.add("  U*", CFormat.format("%.10g", printedEnergy(state)));
      yaml.add("  P*", CFormat.format("%.10g", state.pressure()));
      double kept = totalEnergy(state) / totalEnergy(states.getFirst());
      yaml.add("  Conservation", CFormat.format("%.10g", kept));
    }
    yaml.end();
  }

  private double totalEnergy(Thermo state) {
    return 1.5 * deck.units().boltzmann * state.temperature() + state.energy();
  }

  private void addSpread(Yaml yaml, String key, double mine) {
    DoubleSummaryStatistics all = overRanks(mine);
    yaml.begin(key).add("ave", all.getAverage()).add("max", all.getMax());
    yaml.add("min", all.getMin()).end();
  }

  private DoubleSummaryStatistics overRanks(double mine) {
    return Arrays.stream(run.world().allGather(mine)).summaryStatistics();
  }

  private double atomStepsPerSecond(Timers timers) {
    return deck.steps() == 0 ? 0 : (double) layout.atoms() * deck.steps() / timers.total();
  }

  private boolean wantsYaml() {
    return settings.yamlFile() || settings.yamlScreen();
  }

  private String forceStyle() {
    return deck.eam() ? "EAM" : "LJ";
  }

  private int half() {
    return settings.pairing().isMutual() ? 1 : 0;
  }

  private int newton() {
    return settings.pairing() == Pairing.HALF_NEWTON ? 1 : 0;
  }

  private String sides() {
    Domain domain = layout.domain();
    return CFormat.format("%.2f %.2f %.2f", domain.side(0), domain.side(1), domain.side(2));
  }

  private String cells() {
    return CFormat.format("%d %d %d", deck.cells().x(), deck.cells().y(), deck.cells().z());
  }

  private String bins() {
    return CFormat.format("%d %d %d", layout.bins()[0], layout.bins()[1], layout.bins()[2]);
  }
}
