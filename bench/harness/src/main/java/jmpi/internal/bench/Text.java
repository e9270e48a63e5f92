package jmpi.internal.bench;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Words and numbers, spelled the same in every locale. */
public final class Text {
  private Text() {}

  /** {@link String#format} with a decimal point. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  /** A number with no exponent and no trailing zeros. */
  public static String plain(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  /** The text in lower case. */
  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** A count and its noun: "1 rank", "2 ranks". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Items with commas between them. */
  public static String list(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }

  /** The text on one line, with no control characters that a terminal would obey. */
  public static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\h]+", " ").strip();
  }
}
