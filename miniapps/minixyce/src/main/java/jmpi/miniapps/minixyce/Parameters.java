package jmpi.miniapps.minixyce;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;

/**
 * What to simulate, and how.
 *
 * @param circuit the circuit
 * @param start the first time
 * @param step the length of each step
 * @param steps how many there are
 * @param tolerance the length of residual at which GMRES stops
 * @param restart the iterations after which it starts afresh
 * @param maxRestarts the restarts after which it gives up
 * @param initial every unknown at the start, or none to start from the DC operating point
 * @param output the file for results, if one is wanted
 */
record Parameters(
    Circuit circuit,
    double start,
    double step,
    long steps,
    double tolerance,
    int restart,
    long maxRestarts,
    List<Double> initial,
    Optional<String> output) {

  private static final String DEFAULTS_FILE = "default_params.txt";
  private static final String LAST_USED_FILE = "last_used_params.txt";
  private static final Circuit DEFAULT_CIRCUIT = new Ladder(100, false);
  private static final double DEFAULT_STEP = 1e-8;
  private static final double DEFAULT_STOP = 5e-6;
  private static final double DEFAULT_TOLERANCE = 1e-12;
  private static final int DEFAULT_RESTART = 10;
  private static final int MAX_RESTART = 10_000;
  private static final long NO_LIMIT = Integer.MAX_VALUE;
  private static final long MAX_STEPS = 1_000_000_000;

  /** The part of a step by which rounding may carry the last one past the stop time. */
  private static final double OVERSHOOT = 1e-6;

  /** Collective: from the command line, then its parameter file, the last run, and the defaults. */
  static Parameters read(Run run) {
    // Rank 0 decides for all, lest a rank that cannot see the file should run another problem.
    int hasDefaults = run.world().broadcast(Files.exists(run.path(DEFAULTS_FILE)) ? 1 : 0, 0);
    return run.together(
        () -> {
          Settings settings = new Settings();
          settings.addCommandLine(run.arguments().rest());
          settings
              .find(Option.PARAMETER_FILE)
              .ifPresent(file -> settings.addFile(run.input(file.text())));
          if (settings.find(Option.PREVIOUS).isPresent()) {
            settings.addFile(run.input(LAST_USED_FILE));
          }
          if (hasDefaults == 1) {
            settings.addFile(run.input(DEFAULTS_FILE));
          }
          return of(settings, run);
        });
  }

  private static Parameters of(Settings settings, Run run) {
    Circuit circuit =
        settings.find(Option.CIRCUIT).map(given -> circuit(given, run)).orElse(DEFAULT_CIRCUIT);
    double start = settings.find(Option.START).map(Setting::real).orElse(0.0);
    double step = settings.find(Option.STEP).map(Setting::positive).orElse(DEFAULT_STEP);
    return new Parameters(
        circuit,
        start,
        step,
        steps(settings, start, step),
        settings.find(Option.TOLERANCE).map(Setting::positive).orElse(DEFAULT_TOLERANCE),
        settings
            .find(Option.RESTART)
            .map(given -> (int) given.count(MAX_RESTART))
            .orElse(DEFAULT_RESTART),
        settings.find(Option.MAX_RESTARTS).map(given -> given.whole(0, NO_LIMIT)).orElse(NO_LIMIT),
        settings.find(Option.INITIAL).map(given -> initial(given, circuit)).orElse(List.of()),
        run.isWarmUp() ? Optional.empty() : output(settings, circuit));
  }

  private static Optional<String> output(Settings settings, Circuit circuit) {
    Optional<Setting> output = settings.find(Option.OUTPUT);
    return output.isEmpty()
        ? Optional.of(circuit.defaultOutput())
        : output.filter(given -> given.option() == Option.OUTPUT).map(Setting::text);
  }

  private static Circuit circuit(Setting given, Run run) {
    return given.option() == Option.CIRCUIT
        ? new Netlist(given.text(), run.input(given.text()), run::warn)
        : new Ladder(given.count(Circuit.MAX_COUNT), given.option() == Option.RLC_LADDER);
  }

  private static long steps(Settings settings, double start, double step) {
    Optional<Setting> end = settings.find(Option.STOP);
    if (end.isPresent() && end.get().option() == Option.STEPS) {
      return end.get().count(MAX_STEPS);
    }
    double stop = end.map(Setting::real).orElse(DEFAULT_STOP);
    double steps = Math.floor((stop - start) / step + OVERSHOOT);
    if (steps < 1 || steps > MAX_STEPS) {
      String problem =
          CFormat.format(
              "from t_start %g to t_stop %g there must be 1 to %d steps of %g, not %g",
              start, stop, MAX_STEPS, step, steps);
      throw end.map(given -> given.complaint().apply(problem))
          .orElse(CommandException.badInput(problem));
    }
    return (long) steps;
  }

  private static List<Double> initial(Setting given, Circuit circuit) {
    List<Double> values = given.reals();
    long needed = circuit.unknowns().count();
    if (values.size() != needed) {
      throw given.error("needs " + needed + " values, one for each unknown, not " + values.size());
    }
    return values;
  }

  double stop() {
    return start + step * (double) steps;
  }

  /**
   * Saves what {@code --prev} repeats. A folder that cannot take the file does not stop the run.
   */
  void remember(Run run) {
    if (run.world().rank() != 0 || output.isEmpty()) {
      return;
    }
    String source =
        circuit instanceof Ladder(long stages, boolean hasInductors)
            ? (hasInductors ? "rlc" : "rc") + "_ladder = " + stages
            : "circuit = " + circuit.name();
    String text =
        CFormat.format(
            "%s\nt_start = %s\nt_step = %s\nt_stop = %s\ntol = %s\nk = %d\nmax_restarts = %d\n",
            source, start, step, stop(), tolerance, restart, maxRestarts);
    run.writeIfPossible(LAST_USED_FILE, text, "");
  }
}
