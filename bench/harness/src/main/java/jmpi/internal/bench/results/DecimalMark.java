package jmpi.internal.bench.results;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Which of point and comma starts the fraction in a column of numbers. */
enum DecimalMark {
  POINT("[+-]?(\\d*|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d*)?([eE][+-]?\\d+)?", ","),
  COMMA("[+-]?(\\d*|[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d*)?([eE][+-]?\\d+)?", "."),
  /** The column does not tell, so a number must be clear by itself. */
  UNKNOWN("", "");

  private static final Pattern HAS_DIGITS = Pattern.compile("[+-]?[.,]?\\d");
  private static final Pattern GROUPING_GAP = Pattern.compile("(?<=\\d)[ '’](?=\\d{3}(?!\\d))");

  private final Pattern spelling;
  private final String grouping;

  DecimalMark(String spelling, String grouping) {
    this.spelling = Pattern.compile(spelling);
    this.grouping = grouping;
  }

  /** The mark that the cells which can be read in only one way agree on. */
  static DecimalMark of(List<String> cells, char separator) {
    Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);
    for (String cell : cells) {
      String digits = compact(cell);
      if (POINT.spells(digits) != COMMA.spells(digits)) {
        seen.add(POINT.spells(digits) ? POINT : COMMA);
      }
    }
    if (seen.isEmpty()) {
      if (cells.stream().noneMatch(cell -> cell.contains(","))) {
        return POINT;
      }
      // Spreadsheets separate by semicolons exactly where the comma is taken.
      return separator == ';' ? COMMA : UNKNOWN;
    }
    return seen.size() == 1 ? seen.iterator().next() : UNKNOWN;
  }

  /** The number, or an exception whose message continues a sentence about the cell. */
  double parse(String cell) {
    String digits = compact(cell);
    if (this == UNKNOWN) {
      if (POINT.spells(digits) && COMMA.spells(digits) && digits.matches(".*[.,].*")) {
        throw new NumberFormatException(
            "may have a decimal mark or a thousands separator; save the column with one"
                + " decimal mark and no thousands separators");
      }
      return (POINT.spells(digits) ? POINT : COMMA).parse(cell);
    }
    if (spells(digits)) {
      double value = Double.parseDouble(digits.replace(grouping, "").replace(',', '.'));
      if (Double.isFinite(value)) {
        return value;
      }
    }
    throw new NumberFormatException("is not a number");
  }

  private boolean spells(String digits) {
    return spelling.matcher(digits).matches() && HAS_DIGITS.matcher(digits).lookingAt();
  }

  /** Drops the spaces and apostrophes that group thousands. */
  private static String compact(String cell) {
    return GROUPING_GAP.matcher(cell).replaceAll("");
  }
}
