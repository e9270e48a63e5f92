package jmpi.internal.report;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Writes CSV in which text stays text when a spreadsheet opens it. */
public final class Csv {
  private static final Pattern FORMULA = Pattern.compile("(?!-[0-9.]+$)[=+@-].*", Pattern.DOTALL);

  private Csv() {}

  /** One record, with its line end. A cell that looks like a formula gets a leading apostrophe. */
  public static String line(List<String> cells) {
    Object[] guarded =
        cells.stream().map(cell -> FORMULA.matcher(cell).matches() ? "'" + cell : cell).toArray();
    return CSVFormat.RFC4180.format(guarded) + "\n";
  }

  /** A cell as it was before {@link #line} guarded it. */
  public static String unguarded(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell.substring(1)).matches()
        ? cell.substring(1)
        : cell;
  }
}
