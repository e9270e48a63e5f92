package jmpi.internal.text;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * Numbers as people type them: with a decimal point or comma, and a C or Fortran exponent. Each
 * method throws a {@link CommandException} that begins with {@code what}, the name of the figure.
 *
 * <p>Large files pass every word through here. With regular expressions, the JIT spent its first
 * second on those instead of on the program's kernels.
 */
public final class Numbers {
  private static final char MINUS_SIGN = '\u2212';
  private static final int LONGEST = 100;
  private static final int MOST_EXPONENT_DIGITS = 4;

  /** So many digits always fit a {@code long}. */
  private static final int SAFE_DIGITS = 18;

  private static final String SIZE_PREFIXES = "KMGT";

  private Numbers() {}

  /** Whether text has the form of a number. */
  public static boolean isNumber(String text) {
    if (text.length() > LONGEST) {
      return false;
    }
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    boolean hasPoint = isOneOf(text, end, ".,");
    if (hasPoint) {
      end = afterDigits(text, end + 1);
    }
    if (end - start == (hasPoint ? 1 : 0)) {
      return false;
    }
    if (isOneOf(text, end, "eEdD")) {
      start = afterSign(text, end + 1);
      end = afterDigits(text, start);
      if (end == start || end - start > MOST_EXPONENT_DIGITS) {
        return false;
      }
    }
    return end == text.length();
  }

  /** A finite real number. */
  public static double real(String text, String what) {
    double value = Double.parseDouble(javaSpelling(text, what));
    if (Double.isInfinite(value)) {
      throw CommandException.badInput(what + " is too large: " + text);
    }
    return value;
  }

  /** A whole number from {@code min} to {@code max}; "1e3" and "10.0" are whole. */
  public static long whole(String text, long min, long max, String what) {
    if (!text.isEmpty() && text.length() <= SAFE_DIGITS && afterDigits(text, 0) == text.length()) {
      long value = Long.parseLong(text);
      if (value >= min && value <= max) {
        return value;
      }
    }
    BigDecimal value = new BigDecimal(javaSpelling(text, what));
    if (mayBeThousands(text, ".")) {
      throw CommandException.badInput(what + " is ambiguous: write " + text + " with digits only");
    }
    if (value.stripTrailingZeros().scale() > 0) {
      throw CommandException.badInput(what + " must be a whole number, not " + text);
    }
    if (value.compareTo(BigDecimal.valueOf(min)) < 0) {
      throw CommandException.badInput(what + " must be at least " + min + ", not " + text);
    }
    if (value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw CommandException.badInput(what + " must be at most " + max + ", not " + text);
    }
    return value.longValue();
  }

  /** A size such as 4000, 64k, 4MB or 1GiB. Each prefix stands for a power of 1,024. */
  public static long bytes(String text, String what) {
    int end = afterDigits(text, 0);
    String unit = text.substring(end).strip().toUpperCase(Locale.ROOT);
    int power = unit.isEmpty() ? 0 : SIZE_PREFIXES.indexOf(unit.charAt(0)) + 1;
    String rest = power == 0 ? unit : unit.substring(1);
    if (end == 0 || !(rest.isEmpty() || rest.equals("B") || (power > 0 && rest.matches("IB?")))) {
      throw CommandException.badInput(
          what + " must be a size such as 4000, 64k, 4M or 1G, not '" + text + "'");
    }
    long count = end > SAFE_DIGITS ? -1 : Long.parseLong(text, 0, end, 10);
    if (count < 0 || count > Long.MAX_VALUE >> (10 * power)) {
      throw CommandException.badInput(what + " is too large: " + text);
    }
    return count << (10 * power);
  }

  /** A size in the largest unit that keeps it exact: "100 bytes", "16 MiB". */
  public static String sizeText(long bytes) {
    int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, 4);
    return power == 0
        ? Text.count(bytes, "byte")
        : (bytes >> (10 * power)) + " " + SIZE_PREFIXES.charAt(power - 1) + "iB";
  }

  private static String javaSpelling(String text, String what) {
    if (!isNumber(text)) {
      String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
      throw CommandException.badInput(what + " must be a number, not '" + shown + "'");
    }
    if (mayBeThousands(text, ",")) {
      throw CommandException.badInput(
          "%s is ambiguous: write %s as %s or %s"
              .formatted(what, text, text.replace(',', '.'), text.replace(",", "")));
    }
    return text.replace(MINUS_SIGN, '-').replace(',', '.').replace('d', 'e').replace('D', 'e');
  }

  /** Whether text is 1 to 999, a separator and three digits. */
  private static boolean mayBeThousands(String text, String separator) {
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    return end == text.length() - 4
        && isOneOf(text, end, separator)
        && afterDigits(text, end + 1) == text.length()
        && isOneOf(text, start, "123456789")
        && end - start <= 3;
  }

  private static int afterSign(String text, int at) {
    return isOneOf(text, at, "+-" + MINUS_SIGN) ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static boolean isOneOf(String text, int at, String characters) {
    return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
  }
}
