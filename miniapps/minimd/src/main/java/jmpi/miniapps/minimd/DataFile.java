package jmpi.miniapps.minimd;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;
import jmpi.internal.text.Numbers;
import jmpi.miniapps.common.Run;
import org.jspecify.annotations.Nullable;

/**
 * A LAMMPS data file of atom style "atomic". Every rank reads it through, and keeps only the atoms
 * of its brick.
 */
final class DataFile implements Start {
  private static final long LARGEST_FILE = 1L << 40;
  private static final int COLUMNS = 5;
  private static final int COLUMNS_WITH_IMAGES = 8;

  /** Bins that any run can afford, however few of them hold atoms. */
  private static final int FREE_BINS = 1 << 18;

  private final Run run;
  private final Path path;
  private final DataHeader header;
  private long[] ids = new long[0];
  private double mass = 1;

  /** Collective: reads the header. */
  DataFile(Run run, String name) {
    this.run = run;
    path = run.together(() -> run.input(name));
    header =
        run.together(
            () -> {
              try (LineReader file = LineReader.open(path, LARGEST_FILE)) {
                return new DataHeader(file);
              }
            });
  }

  @Override
  public double[] sides() {
    return header.sides();
  }

  @Override
  public long count() {
    return header.atoms();
  }

  @Override
  public int bins(int axis, double reach) {
    double[] sides = sides();
    // Small enough for the densest part, unless a vacuum would make for too many.
    double affordable = Math.cbrt(sides[0] * sides[1] * sides[2] / Math.max(count(), FREE_BINS));
    return Math.max(1, (int) (sides[axis] / Math.max(0.75 * reach, affordable)));
  }

  @Override
  public double fill(Domain domain, Atoms atoms) {
    run.check(
        () -> {
          try (LineReader file = LineReader.open(path, LARGEST_FILE)) {
            readSections(file, new DataHeader(file).firstSection(), domain, atoms);
          }
        });
    ids = new long[0];
    return mass;
  }

  private void readSections(LineReader file, Line first, Domain domain, Atoms atoms) {
    boolean hasAtoms = false;
    Line title = first;
    while (title != null) {
      String name = title.withoutComment("#").text().toLowerCase(Locale.ROOT);
      if (name.equals("atoms") && !hasAtoms) {
        readAtoms(file, title, domain, atoms);
        hasAtoms = true;
        title = DataHeader.nextEntry(file);
      } else if (name.equals("velocities") && hasAtoms) {
        readVelocities(file, title, atoms);
        title = DataHeader.nextEntry(file);
      } else if (name.equals("masses")) {
        title = readMasses(file);
      } else if (name.matches("pair(ij)? +coeffs")) {
        title = skipNumbers(file);
      } else {
        throw title.error(
            DataHeader.startsWithNumber(title)
                ? "there are more lines than the header's " + count() + " atoms"
                : "expected Masses, Pair Coeffs, or one Atoms section and then Velocities");
      }
    }
    if (!hasAtoms) {
      throw CommandException.badInput(file.name() + ": there is no Atoms section");
    }
  }

  private void readAtoms(LineReader file, Line title, Domain domain, Atoms atoms) {
    if (title
        .text()
        .matches("(?i)atoms *# *(?!atomic)(charge|molecular|full|bond|angle|sphere).*")) {
      throw title.error("only the atom style 'atomic' is supported");
    }
    double[] state = new double[6];
    for (long read = 0; read < count(); read++) {
      Line line = entry(file, "Atoms", read);
      if (line.size() != COLUMNS && line.size() != COLUMNS_WITH_IMAGES) {
        throw line.error("an atom needs id, type, x, y and z, and may have three image flags");
      }
      long id = line.whole(0, 1, Long.MAX_VALUE, "the atom's id");
      line.whole(1, 1, header.types(), "the atom's type");
      for (int axis = 0; axis < Domain.AXES; axis++) {
        state[axis] = domain.wrap(axis, line.real(2 + axis, "a coordinate") - header.low(axis));
      }
      if (domain.owns(state[0], state[1], state[2])) {
        if (atoms.own == ids.length) {
          ids = Arrays.copyOf(ids, atoms.own + atoms.own / 2 + 1);
        }
        ids[atoms.own] = id;
        atoms.add(state, 0);
      }
    }
  }

  private void readVelocities(LineReader file, Line title, Atoms atoms) {
    long[] sorted = Arrays.copyOf(ids, atoms.own);
    Arrays.sort(sorted);
    int[] atomOf = new int[atoms.own];
    for (int atom = 0; atom < atoms.own; atom++) {
      atomOf[Arrays.binarySearch(sorted, ids[atom])] = atom;
    }
    BitSet given = new BitSet(atoms.own);
    for (long read = 0; read < count(); read++) {
      Line line = entry(file, "Velocities", read);
      int at = Arrays.binarySearch(sorted, line.whole(0, 1, Long.MAX_VALUE, "the atom's id"));
      for (int axis = 0; axis < Domain.AXES; axis++) {
        double velocity = line.real(1 + axis, "a velocity");
        if (at >= 0) {
          atoms.velocity[3 * atomOf[at] + axis] = velocity;
          given.set(at);
        }
      }
    }
    int missing = given.nextClearBit(0);
    if (missing < atoms.own) {
      throw title.error("atom " + sorted[missing] + " has no velocity, or its id is used twice");
    }
  }

  private Line entry(LineReader file, String section, long read) {
    Line line = DataHeader.nextEntry(file);
    if (line == null || !Numbers.isNumber(line.word(0, "an id"))) {
      String problem = section + " ends after " + read + " of the header's " + count() + " atoms";
      throw line == null ? file.errorAtEnd(problem) : line.error(problem);
    }
    return line.withoutComment("#");
  }

  private @Nullable Line readMasses(LineReader file) {
    Line line = DataHeader.nextEntry(file);
    for (boolean first = true; line != null && DataHeader.startsWithNumber(line); first = false) {
      double typeMass = line.withoutComment("#").positive(1, "the mass");
      if (!first && typeMass != mass) {
        throw line.error("all types must have the same mass");
      }
      mass = typeMass;
      line = DataHeader.nextEntry(file);
    }
    return line;
  }

  private static @Nullable Line skipNumbers(LineReader file) {
    Line line = DataHeader.nextEntry(file);
    while (line != null && DataHeader.startsWithNumber(line)) {
      line = DataHeader.nextEntry(file);
    }
    return line;
  }
}
