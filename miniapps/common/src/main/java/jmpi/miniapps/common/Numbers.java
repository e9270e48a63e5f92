package jmpi.miniapps.common;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Numbers as people type them: with a decimal point or comma, and a C or Fortran exponent. Each
 * method throws a {@link Failure} that begins with {@code what}, the name of the figure.
 */
public final class Numbers {
  private static final Pattern REAL =
      Pattern.compile("[+-]?(\\d++[.,]?\\d*+|[.,]\\d++)([eEdD][+-]?\\d{1,4})?");
  private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern MAY_BE_DOTTED_THOUSANDS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final char MINUS_SIGN = '\u2212';
  private static final int LONGEST = 100;

  private Numbers() {}

  /** Whether text has the form of a number. */
  public static boolean isNumber(String text) {
    return text.length() <= LONGEST && REAL.matcher(text.replace(MINUS_SIGN, '-')).matches();
  }

  /** A finite real number. */
  public static double real(String text, String what) {
    double value = Double.parseDouble(plain(text, what));
    if (Double.isInfinite(value)) {
      throw Failure.badInput(what + " is too large: " + text);
    }
    return value;
  }

  /** A whole number from {@code min} to {@code max}; "1e3" and "10.0" are whole. */
  public static long whole(String text, long min, long max, String what) {
    BigDecimal value = new BigDecimal(plain(text, what));
    if (MAY_BE_DOTTED_THOUSANDS.matcher(text).matches()) {
      throw Failure.badInput(what + " is ambiguous: write " + text + " with digits only");
    }
    if (value.stripTrailingZeros().scale() > 0) {
      throw Failure.badInput(what + " must be a whole number, not " + text);
    }
    if (value.compareTo(BigDecimal.valueOf(min)) < 0) {
      throw Failure.badInput(what + " must be at least " + min + ", not " + text);
    }
    if (value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw Failure.badInput(what + " must be at most " + max + ", not " + text);
    }
    return value.longValue();
  }

  private static String plain(String text, String what) {
    if (!isNumber(text)) {
      String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
      throw Failure.badInput(what + " must be a number, not '" + shown + "'");
    }
    String signed = text.replace(MINUS_SIGN, '-');
    if (signed.indexOf(',') >= 0 && MAY_BE_THOUSANDS.matcher(signed).matches()) {
      throw Failure.badInput(
          CFormat.format(
              "%s is ambiguous: write %s as %s or %s",
              what, text, text.replace(',', '.'), text.replace(",", "")));
    }
    return signed.replace(',', '.').replace('d', 'e').replace('D', 'e');
  }
}
