package jmpi.miniapps.common;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * C's {@code printf}, digit for digit and in any locale. Java's own rounds the shortest decimal
 * form instead of the exact value, and its {@code %g} keeps trailing zeros.
 */
public final class CFormat {
  private static final Pattern CONVERSION =
      Pattern.compile("%([-+ 0]*)(\\d*)(?:\\.(\\d+))?([dsfeEgG%])");
  private static final int DEFAULT_PRECISION = 6;
  private static final int SMALLEST_FIXED_EXPONENT = -4;

  private CFormat() {}

  /**
   * Formats with the conversions {@code d s f e E g G %}, the flags {@code - + 0} and space, a
   * width and a precision. C++ streams print a {@code double} as {@code %g} does.
   */
  public static String format(String format, Object... values) {
    StringBuilder text = new StringBuilder();
    Matcher matcher = CONVERSION.matcher(format);
    int copied = 0;
    int next = 0;
    while (matcher.find()) {
      text.append(format, copied, matcher.start());
      copied = matcher.end();
      char conversion = matcher.group(4).charAt(0);
      if (conversion == '%') {
        text.append('%');
        continue;
      }
      String flags = matcher.group(1);
      int width = matcher.group(2).isEmpty() ? 0 : Integer.parseInt(matcher.group(2));
      String precision = matcher.group(3);
      int digits = precision == null ? DEFAULT_PRECISION : Integer.parseInt(precision);
      text.append(pad(convert(values[next++], conversion, digits, flags), width, flags));
    }
    return text.append(format, copied, format.length()).toString();
  }

  private static String convert(Object value, char conversion, int digits, String flags) {
    if (conversion == 's') {
      return value.toString();
    }
    String number =
        conversion == 'd'
            ? Long.toString(((Number) value).longValue())
            : real(((Number) value).doubleValue(), Character.toLowerCase(conversion), digits);
    if (Character.isUpperCase(conversion)) {
      number = number.toUpperCase(Locale.ROOT);
    }
    if (number.startsWith("-")) {
      return number;
    }
    return flags.contains("+") ? "+" + number : flags.contains(" ") ? " " + number : number;
  }

  private static String real(double value, char conversion, int digits) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    String sign = Math.copySign(1, value) < 0 ? "-" : "";
    if (Double.isInfinite(value)) {
      return sign + "inf";
    }
    BigDecimal exact = new BigDecimal(Math.abs(value));
    return sign
        + switch (conversion) {
          case 'f' -> exact.setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
          case 'e' -> scientific(round(exact, digits + 1), digits);
          default -> general(exact, Math.max(digits, 1));
        };
  }

  private static String general(BigDecimal exact, int digits) {
    BigDecimal rounded = round(exact, digits).stripTrailingZeros();
    int exponent = exponent(rounded);
    return exponent >= SMALLEST_FIXED_EXPONENT && exponent < digits
        ? rounded.toPlainString()
        : scientific(rounded, rounded.precision() - 1);
  }

  private static String scientific(BigDecimal rounded, int decimals) {
    int exponent = exponent(rounded);
    return rounded.movePointLeft(exponent).setScale(decimals).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static BigDecimal round(BigDecimal exact, int digits) {
    return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  private static String pad(String text, int width, String flags) {
    int missing = width - text.length();
    if (missing <= 0) {
      return text;
    }
    if (flags.contains("-")) {
      return text + " ".repeat(missing);
    }
    if (!flags.contains("0")) {
      return " ".repeat(missing) + text;
    }
    int afterSign = !text.isEmpty() && "+- ".indexOf(text.charAt(0)) >= 0 ? 1 : 0;
    return new StringBuilder(text).insert(afterSign, "0".repeat(missing)).toString();
  }
}
