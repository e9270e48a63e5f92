package jmpi.miniapps.minimd;

import java.nio.file.Files;
import java.util.Optional;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.LineReader;
import jmpi.miniapps.common.Run;

/**
 * All that the user asked for: what to simulate, and how to compute it.
 *
 * @param tables the embedded-atom potential, if the deck uses one
 * @param bins the bins along each side of the box, or 0 to choose them
 * @param sortEvery the least steps between two sorts of the atoms, or 0 for none
 */
record Settings(
    Deck deck,
    Optional<Funcfl> tables,
    Pairing pairing,
    int bins,
    int sortEvery,
    int types,
    boolean yamlFile,
    boolean yamlScreen) {
  static final String USAGE =
      """
      usage: minimd [options]
      Molecular dynamics with Lennard-Jones or embedded-atom forces.
        -i, --input_file FILE     the deck (in.lj.miniMD if it is there, or else a built-in one)
        -n, --nsteps N            time steps
        -s, --size N              unit cells along each axis
        -nx N, -ny N, -nz N       unit cells along one axis; -nx alone sets all three
        -u, --units lj|metal      units
        -p, --force lj|eam        potential
        -f, --data_file FILE      start from a LAMMPS data file
        --potential FILE          funcfl tables (Cu_u6.eam if it is there, or else built-in copper)
        --half_neigh 0|1          list each pair once (1)
        -gn, --ghost_newton 0|1   with half lists, compute a pair on one rank only (1)
        -b, --neigh_bins N        bins along each axis
        --sort N                  steps between sorts of the atoms; 0: never (with each new list)
        -o, --yaml_output 0|1     write a YAML report (0)
        --yaml_screen             print that report
      """;

  private static final String USUAL_DECK = "in.lj.miniMD";
  private static final String USUAL_TABLES = "Cu_u6.eam";
  private static final int MOST_BINS = 100_000;
  private static final int ANY = Integer.MAX_VALUE;

  static Settings read(Run run) {
    Arguments options = run.arguments();
    Optional<String> deckName =
        options.value("-i", "--input_file").or(() -> ifThere(run, USUAL_DECK));
    Deck deck;
    try (LineReader file =
        deckName.isPresent()
            ? LineReader.open(run.input(deckName.get()), Deck.LARGEST_FILE)
            : LineReader.of("built-in", Deck.BUILT_IN)) {
      deck = Deck.read(file, options);
    }
    boolean half = options.integer(1, -1, 1, "--half_neigh") != 0;
    boolean newton = options.integer(1, 0, 1, "-gn", "--ghost_newton") == 1;
    int sortEvery = options.integer(-1, -1, ANY, "--sort");
    Settings settings =
        new Settings(
            deck,
            tables(run, deck),
            half ? (newton ? Pairing.HALF_NEWTON : Pairing.HALF) : Pairing.FULL,
            options.integer(0, 1, MOST_BINS, "-b", "--neigh_bins"),
            sortEvery < 0 ? deck.rebuildEvery() : sortEvery,
            options.integer(4, 1, ANY, "--ntypes"),
            options.integer(0, 0, ANY, "-o", "--yaml_output") > 0,
            options.flag("--yaml_screen"));
    passOverOtherVariants(run);
    options.finish();
    if (settings.cutoff() > deck.reach()) {
      run.warn(
          "the potential reaches further than the deck's cutoff and skin, so pairs are missed");
    }
    return settings;
  }

  /** Where the forces end. Tables bring a cutoff of their own. */
  double cutoff() {
    return tables.isPresent() ? tables.get().cutoff() : deck.cutoff();
  }

  private static Optional<Funcfl> tables(Run run, Deck deck) {
    Optional<String> named = run.arguments().value("--potential");
    if (!deck.eam()) {
      if (named.isPresent()) {
        throw CommandException.badInput("--potential needs an eam deck, or --force eam");
      }
      return Optional.empty();
    }
    Optional<String> name = named.or(() -> ifThere(run, USUAL_TABLES));
    return Optional.of(name.isPresent() ? Funcfl.read(run.input(name.get())) : SuttonChen.copper());
  }

  private static Optional<String> ifThere(Run run, String name) {
    return Files.exists(run.path(name)) ? Optional.of(name) : Optional.empty();
  }

  /** Takes the options for threads, GPUs and lost atoms, so that the original's scripts run. */
  private static void passOverOtherVariants(Run run) {
    Arguments options = run.arguments();
    if (options.integer(1, 1, ANY, "-t", "--num_threads") > 1) {
      run.warn("each rank has one thread; start more ranks instead");
    }
    options.integer(0, 0, 0, "-sse");
    options.integer(0, 0, ANY, "--teams", "-d", "--device", "-ng", "--num_gpus", "--skip_gpu");
    options.flag("-dm", "--device_map", "--check_exchange", "--safe_exchange");
  }
}
