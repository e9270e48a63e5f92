package jmpi.miniapps.minimd;

import java.nio.file.Path;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;

/**
 * An embedded-atom potential for one element, as the tables of a DYNAMO funcfl file.
 *
 * @param embedding an atom's energy at the electron densities 0, densityStep, ...
 * @param charge the effective charge Z at the distances 0, distanceStep, ...
 * @param density the electron density that an atom gives at those distances
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are only read, and never compared.
record Funcfl(
    String name,
    double mass,
    double cutoff,
    double densityStep,
    double distanceStep,
    double[] embedding,
    double[] charge,
    double[] density) {
  /** A hartree times a bohr, as the format rounds them: a pair's energy is this Z Z / r. */
  static final double COULOMB = 27.2 * 0.529;

  private static final int FEWEST_POINTS = 6;
  private static final int MOST_POINTS = 100_000;
  private static final int LARGEST_FILE = 16 << 20;

  static Funcfl read(Path path) {
    try (LineReader file = LineReader.open(path, LARGEST_FILE)) {
      file.next(); // The title.
      Line element = file.expect("the atomic number and mass");
      element.whole(0, 0, Integer.MAX_VALUE, "the atomic number");
      double mass = element.positive(1, "the mass");
      Line sizes = file.expect("the sizes of the tables");
      int densities = (int) sizes.whole(0, FEWEST_POINTS, MOST_POINTS, "the number of densities");
      int distances = (int) sizes.whole(2, FEWEST_POINTS, MOST_POINTS, "the number of distances");
      Values values = new Values(file, sizes);
      return new Funcfl(
          file.name(),
          mass,
          sizes.positive(4, "the cutoff"),
          sizes.positive(1, "the step in density"),
          sizes.positive(3, "the step in distance"),
          values.take(densities, "the embedding energy"),
          values.take(distances, "the effective charge"),
          values.take(distances, "the electron density"));
    }
  }

  /** The numbers that follow a line, however many stand on each. */
  private static final class Values {
    private final LineReader file;
    private Line line;
    private int next;

    Values(LineReader file, Line after) {
      this.file = file;
      line = after;
      next = after.size();
    }

    double[] take(int count, String what) {
      double[] table = new double[count];
      for (int i = 0; i < count; i++) {
        if (next == line.size()) {
          line = file.expect("the end of the table of " + what);
          next = 0;
        }
        table[i] = line.real(next++, what);
      }
      return table;
    }
  }
}
