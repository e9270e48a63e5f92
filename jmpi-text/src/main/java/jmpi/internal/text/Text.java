package jmpi.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words and numbers, spelled the same in every locale. */
public final class Text {
  private static final Pattern GAP = Pattern.compile("[\\p{Cc}\\h]+");
  private static final int MAX_STEM = 120;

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
    return GAP.matcher(text).replaceAll(" ").strip();
  }

  /** Equal for names that differ only in letter case, or in the form of a letter or an accent. */
  public static String key(String name) {
    return lower(Normalizer.normalize(name, Normalizer.Form.NFKC));
  }

  /** Words as Bash reads them, on one line that {@link #oneLine} leaves as it is. */
  public static String shellWords(List<String> words) {
    return words.stream().map(Text::shellWord).collect(Collectors.joining(" "));
  }

  /** Any text as one word of a POSIX shell. */
  public static String shellQuoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  private static String shellWord(String word) {
    if (word.matches("[\\w@%+=:,./-]+")) {
      return word;
    }
    if (oneLine(word).equals(word) && !word.contains("'")) {
      return shellQuoted(word);
    }
    String escaped =
        Pattern.compile("(?! (?! ))[\\p{Cc}\\h]")
            .matcher(word.replaceAll("[\\\\']", "\\\\$0"))
            .replaceAll(gap -> format("\\\\u%04x", (int) gap.group().charAt(0)));
    return "$'" + escaped + "'";
  }

  /** A part of a file's name that every system allows, made from any text. */
  public static String fileStem(String text) {
    String stem = lower(text).replaceAll("[^a-z0-9]+", "-").replaceAll("^-", "");
    return stem.substring(0, Math.min(stem.length(), MAX_STEM));
  }

  /** A measured number with seven digits, or nothing if it is not a number. */
  public static String figure(double value) {
    return Double.isNaN(value)
        ? ""
        : plain(BigDecimal.valueOf(value).round(MathContext.DECIMAL32).doubleValue());
  }
}
