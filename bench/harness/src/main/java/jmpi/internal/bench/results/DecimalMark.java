package jmpi.internal.bench.results;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** Which of point and comma starts the fraction in a column of numbers. */
enum DecimalMark {
  POINT(","),
  COMMA("."),

  /** The column does not tell, so a number must be clear by itself. */
  UNKNOWN("");

  private static final Pattern GROUPING_GAP = Pattern.compile("(?<=\\d)[ '’](?=\\d{3}(?!\\d))");

  private final String grouping;
  private final Pattern grouped;

  DecimalMark(String grouping) {
    this.grouping = grouping;
    grouped = Pattern.compile("[+-]?[1-9]\\d{0,2}(\\Q" + grouping + "\\E\\d{3})++(?!\\d)");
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
    try {
      if (spells(digits)) {
        return Numbers.real(ungrouped(digits).replace(',', '.'), "the cell");
      }
    } catch (CommandException e) {
      throw new NumberFormatException("is too large");
    }
    throw new NumberFormatException("is not a number");
  }

  private boolean spells(String digits) {
    String number = ungrouped(digits);
    return !number.contains(grouping) && Numbers.isNumber(number);
  }

  private String ungrouped(String digits) {
    Matcher whole = grouped.matcher(digits);
    return whole.lookingAt()
        ? whole.group().replace(grouping, "") + digits.substring(whole.end())
        : digits;
  }

  /** Drops the spaces and apostrophes that group thousands. */
  private static String compact(String cell) {
    return GROUPING_GAP.matcher(cell).replaceAll("");
  }
}
