package jmpi.miniapps.minimd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;

/**
 * What to simulate: an input file, with the options that override it.
 *
 * @param name the input file's name
 * @param dataFile the LAMMPS data file to start from, instead of a lattice
 * @param rebuildEvery the steps between neighbour lists
 * @param skin how far beyond the cutoff the lists reach
 * @param thermoEvery the steps between lines of output, or 0 for the first and last only
 */
record Deck(
    String name,
    Units units,
    Optional<String> dataFile,
    boolean eam,
    double epsilon,
    double sigma,
    Cells cells,
    int steps,
    double timeStep,
    double temperature,
    double density,
    int rebuildEvery,
    double cutoff,
    double skin,
    int thermoEvery) {

  /** The Lennard-Jones liquid benchmark. */
  static final String BUILT_IN =
      """
      A Lennard-Jones crystal melts near its triple point

      lj        units
      none      data file
      lj        potential
      1 1       epsilon, sigma
      32 32 32  unit cells
      100       steps
      0.005     time step
      1.44      starting temperature
      0.8442    atoms in a unit volume
      20        steps between neighbour lists
      2.5 0.3   cutoff, skin
      100       steps between lines of output
      """;

  static final int LARGEST_FILE = 1 << 20;

  private static final int ENTRIES = 12;
  private static final int TITLE_LINES = 2;
  private static final int MOST_CELLS = 100_000;
  private static final List<String> UNITS = List.of("lj", "metal");
  private static final List<String> POTENTIALS = List.of("lj", "eam");

  /** The lattice's unit cells along each axis. */
  record Cells(int x, int y, int z) {
    int along(int axis) {
      return axis == 0 ? x : axis == 1 ? y : z;
    }
  }

  static Deck read(LineReader file, Arguments options) {
    List<Line> lines = entries(file);
    String units = choice(lines.get(0), "the units", UNITS, options, "-u", "--units");
    String data = options.text(lines.get(1).word(0, "the data file"), "-f", "--data_file");
    String potential = choice(lines.get(2), "the potential", POTENTIALS, options, "-p", "--force");
    int steps = lines.get(5).integer(0, 0, "the number of steps");
    return new Deck(
        file.name(),
        Units.valueOf(units.toUpperCase(Locale.ROOT)),
        data.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(data),
        potential.equals("eam"),
        notNegative(lines.get(3), 0, "epsilon"),
        notNegative(lines.get(3), 1, "sigma"),
        cells(lines.get(4), options),
        options.integer(steps, 0, Integer.MAX_VALUE - 1, "-n", "--nsteps"),
        lines.get(6).positive(0, "the time step"),
        notNegative(lines.get(7), 0, "the temperature"),
        lines.get(8).positive(0, "the density"),
        lines.get(9).integer(0, 1, "the steps between neighbour lists"),
        lines.get(10).positive(0, "the cutoff"),
        notNegative(lines.get(10), 1, "the skin"),
        lines.get(11).integer(0, 0, "the steps between lines of output"));
  }

  /** How far the neighbour lists reach. */
  double reach() {
    return cutoff + skin;
  }

  /** The lines that hold values. The title is whatever comes before units, file and potential. */
  private static List<Line> entries(LineReader file) {
    List<Line> lines = new ArrayList<>();
    for (Line line : file.filledLines()) {
      Line bare = line.withoutComment("#");
      if (!bare.isBlank()) {
        lines.add(bare);
      }
    }
    int start = 0;
    while (start + 2 < lines.size() && !startsEntries(lines, start)) {
      start++;
    }
    if (start + 2 < lines.size()) {
      lines.subList(0, start).clear();
    } else {
      lines.removeIf(line -> line.number() <= TITLE_LINES);
    }
    if (lines.size() < ENTRIES) {
      throw file.errorAtEnd("the file ends after " + lines.size() + " of its 12 entries");
    }
    return lines;
  }

  private static boolean startsEntries(List<Line> lines, int at) {
    return UNITS.contains(lines.get(at).keyword(0, "a word"))
        && POTENTIALS.contains(lines.get(at + 2).keyword(0, "a word"));
  }

  private static String choice(
      Line line, String what, List<String> choices, Arguments options, String... names) {
    String rule = " must be " + String.join(" or ", choices) + ", not '";
    if (!choices.contains(line.keyword(0, what))) {
      throw line.error(what + rule + line.word(0, what) + "'");
    }
    String chosen = options.text(line.keyword(0, what), names).toLowerCase(Locale.ROOT);
    if (!choices.contains(chosen)) {
      throw CommandException.badInput(names[0] + rule + chosen + "'");
    }
    return chosen;
  }

  /** A side is its own option, or else -s, or else -nx, or else the file's. */
  private static Cells cells(Line line, Arguments options) {
    int size = options.integer(0, 1, MOST_CELLS, "-s", "--size");
    int nx = options.integer(size, 1, MOST_CELLS, "-nx");
    int others = size > 0 ? size : nx;
    int[] sides = {
      nx,
      options.integer(others, 1, MOST_CELLS, "-ny"),
      options.integer(others, 1, MOST_CELLS, "-nz")
    };
    for (int axis = 0; axis < sides.length; axis++) {
      int inFile =
          (int) line.whole(axis, 1, MOST_CELLS, "the number of cells in " + "xyz".charAt(axis));
      sides[axis] = sides[axis] > 0 ? sides[axis] : inFile;
    }
    return new Cells(sides[0], sides[1], sides[2]);
  }

  private static double notNegative(Line line, int index, String what) {
    double value = line.real(index, what);
    if (value < 0) {
      throw line.error(what + " must be at least 0, not " + line.word(index, what));
    }
    return value;
  }
}
