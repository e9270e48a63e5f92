package jmpi.miniapps.minimd;

import java.util.regex.Pattern;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;
import jmpi.internal.text.Numbers;
import org.jspecify.annotations.Nullable;

/** The counts and the box at the top of a LAMMPS data file. */
final class DataHeader {
  private static final String AXIS_NAMES = "xyz";
  private static final Pattern FIRST_ENTRY =
      Pattern.compile("(?i)(\\S+ +(atoms|atom +types)|\\S+ +\\S+ +[xyz]lo +[xyz]hi|atoms|masses)");

  private final double[] low = new double[Domain.AXES];
  private final double[] sides = new double[Domain.AXES];
  private final Line firstSection;
  private long atoms;
  private int types = Integer.MAX_VALUE;

  /** Reads up to and including the title of the first section. */
  DataHeader(LineReader file) {
    Line line = nextEntry(file);
    // The title is whatever comes before the first count or bound.
    while (line != null && isTitle(line)) {
      line = nextEntry(file);
    }
    while (line != null && startsWithNumber(line)) {
      read(line.withoutComment("#"));
      line = nextEntry(file);
    }
    if (line == null) {
      throw file.errorAtEnd("the file ends before its Atoms section");
    }
    firstSection = line;
    if (atoms == 0) {
      throw line.error("the header ends without a line 'N atoms'");
    }
    for (int axis = 0; axis < Domain.AXES; axis++) {
      if (sides[axis] == 0) {
        throw line.error(
            "the header ends without a line "
                + "'LOW HIGH #lo #hi'".replace('#', AXIS_NAMES.charAt(axis)));
      }
    }
  }

  private static boolean isTitle(Line line) {
    return (line.number() == 1 && !startsWithNumber(line))
        || !FIRST_ENTRY.matcher(line.withoutComment("#").text()).matches();
  }

  /** The next line that is more than a comment, or null at the end. */
  static @Nullable Line nextEntry(LineReader file) {
    Line line = file.nextFilled();
    while (line != null && line.text().startsWith("#")) {
      line = file.nextFilled();
    }
    return line;
  }

  static boolean startsWithNumber(Line line) {
    return Numbers.isNumber(line.word(0, "a word"));
  }

  private void read(Line line) {
    String last = line.keyword(line.size() - 1, "a keyword");
    if (last.equals("atoms")) {
      atoms = line.whole(0, 2, Long.MAX_VALUE, "the number of atoms");
    } else if (last.equals("types") && line.keyword(1, "a keyword").equals("atom")) {
      types = line.integer(0, 1, "the number of atom types");
    } else if (last.matches("[xyz]hi")) {
      int axis = AXIS_NAMES.indexOf(last.charAt(0));
      low[axis] = line.real(0, "the low bound");
      sides[axis] = line.real(1, "the high bound") - low[axis];
      if (sides[axis] <= 0) {
        throw line.error("the high bound must be above the low one");
      }
    } else {
      // Bonds, angles and tilts do no harm as long as there are none.
      for (int i = 0; i < line.size() && Numbers.isNumber(line.word(i, "a word")); i++) {
        if (line.real(i, "a number") != 0) {
          throw line.error("only unbonded atoms in an upright box are supported");
        }
      }
    }
  }

  long atoms() {
    return atoms;
  }

  int types() {
    return types;
  }

  double low(int axis) {
    return low[axis];
  }

  double[] sides() {
    return sides.clone();
  }

  Line firstSection() {
    return firstSection;
  }
}
