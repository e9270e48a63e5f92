package jmpi.miniapps.minixyce;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import jmpi.miniapps.common.CFormat;

/** Writes right-aligned columns as C's {@code printf} would, many times faster than a formatter. */
final class FixedWidth {
  /** The width of {@link #putReal}. */
  static final int REAL = 18;

  private static final byte[] ZERO = "    0.00000000e+00".getBytes(US_ASCII);
  private static final int DECIMALS = 8;
  private static final int ONE = 100_000_000;
  private static final int LOWEST_POWER = -308;
  private static final double[] POWERS_OF_TEN = new double[1 - 2 * LOWEST_POWER];
  private static final double LOG10_OF_2 = 0.3010299956639812;

  /** Scaling to nine digits errs by less than this, so only nearer ties need exact arithmetic. */
  private static final double TIE_MARGIN = 2e-6;

  /** Lifts the smallest numbers into the table's range, and out of the slow subnormal one. */
  private static final int LIFT = 100;

  private static final double TINY = 1e-250;

  static {
    Arrays.setAll(POWERS_OF_TEN, n -> Double.parseDouble("1e" + (n + LOWEST_POWER)));
  }

  private FixedWidth() {}

  /** {@code %18.8e}. */
  static void putReal(byte[] text, int at, double value) {
    if (value == 0) {
      System.arraycopy(ZERO, 0, text, at, REAL);
      return;
    }
    int lift = Math.abs(value) < TINY ? LIFT : 0;
    double size = Math.abs(value) * powerOfTen(lift);
    int exponent = (int) Math.floor(Math.getExponent(size) * LOG10_OF_2);
    double scaled = size * powerOfTen(DECIMALS - exponent);
    if (scaled >= 10.0 * ONE) {
      exponent++;
      scaled = size * powerOfTen(DECIMALS - exponent);
    }
    double rounded = Math.rint(scaled);
    if (!Double.isFinite(value) || Math.abs(scaled - rounded) > 0.5 - TIE_MARGIN) {
      putText(text, at, REAL, CFormat.format("%.8e", value));
    } else if (rounded == 10.0 * ONE) {
      putScientific(text, at, value < 0, ONE, exponent - lift + 1);
    } else {
      putScientific(text, at, value < 0, (int) rounded, exponent - lift);
    }
  }

  private static double powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent - LOWEST_POWER];
  }

  private static void putScientific(
      byte[] text, int at, boolean negative, int digits, int exponent) {
    int start = putDigits(text, at + REAL, Math.abs(exponent), 2);
    text[--start] = (byte) (exponent < 0 ? '-' : '+');
    text[--start] = 'e';
    start = putDigits(text, start, digits % ONE, DECIMALS);
    text[--start] = '.';
    start = putDigits(text, start, digits / ONE, 1);
    if (negative) {
      text[--start] = '-';
    }
    Arrays.fill(text, at, start, (byte) ' ');
  }

  static void putCount(byte[] text, int at, int width, long count) {
    Arrays.fill(text, at, putDigits(text, at + width, count, 1), (byte) ' ');
  }

  static void putText(byte[] text, int at, int width, String word) {
    int start = at + width - word.length();
    Arrays.fill(text, at, start, (byte) ' ');
    System.arraycopy(word.getBytes(US_ASCII), 0, text, start, word.length());
  }

  /** Writes at least so many digits backwards from {@code end}, and returns where they start. */
  private static int putDigits(byte[] text, int end, long number, int atLeast) {
    int start = end;
    for (long rest = number; rest > 0 || end - start < atLeast; rest /= 10) {
      text[--start] = (byte) ('0' + rest % 10);
    }
    return start;
  }
}
