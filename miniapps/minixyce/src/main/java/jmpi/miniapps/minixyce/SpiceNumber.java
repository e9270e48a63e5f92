package jmpi.miniapps.minixyce;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/** Numbers with SPICE's scale suffixes and perhaps a unit: 1k, 4.7meg, 10uF. Case is ignored. */
final class SpiceNumber {
  private record Scale(String suffix, BigDecimal factor) {
    Scale(String suffix, String factor) {
      this(suffix, new BigDecimal(factor));
    }
  }

  /** Longer suffixes come before those that they begin with. */
  private static final List<Scale> SCALES =
      List.of(
          new Scale("t", "1e12"),
          new Scale("g", "1e9"),
          new Scale("meg", "1e6"),
          new Scale("k", "1e3"),
          new Scale("mil", "25.4e-6"),
          new Scale("m", "1e-3"),
          new Scale("u", "1e-6"),
          new Scale("µ", "1e-6"), // the micro sign
          new Scale("μ", "1e-6"), // Greek mu
          new Scale("n", "1e-9"),
          new Scale("p", "1e-12"),
          new Scale("f", "1e-15"),
          new Scale("", "1"));

  private static final Set<String> UNITS =
      Set.of("", "ohm", "ohms", "ω", "f", "h", "v", "a", "s", "sec", "hz");

  private static final Set<String> AMBIGUOUS =
      Set.of("MHz", "MOhm", "MOhms", "Mohm", "Mohms", "MΩ");

  private SpiceNumber() {}

  /**
   * Throws a {@link CommandException} that begins with {@code what} if the text is no such number.
   */
  static double parse(String text, String what) {
    int split = text.length();
    while (split > 0 && Character.isLetter(text.charAt(split - 1))) {
      split--;
    }
    if (split == text.length() || !Numbers.isNumber(text.substring(0, split))) {
      return Numbers.real(text, what);
    }
    String letters = text.substring(split);
    BigDecimal digits = BigDecimal.valueOf(Numbers.real(text.substring(0, split), what));
    double value = digits.multiply(factor(letters, text, what)).doubleValue();
    if (Double.isInfinite(value)) {
      throw CommandException.badInput(what + " is too large: " + text);
    }
    return value;
  }

  private static BigDecimal factor(String letters, String text, String what) {
    if (AMBIGUOUS.contains(letters)) {
      throw CommandException.badInput(
          what + " is ambiguous: in SPICE the M of " + text + " is milli; write meg or m");
    }
    String lower = letters.toLowerCase(Locale.ROOT);
    for (Scale scale : SCALES) {
      if (lower.startsWith(scale.suffix())
          && UNITS.contains(lower.substring(scale.suffix().length()))) {
        return scale.factor();
      }
    }
    throw CommandException.badInput(what + " has an unknown suffix: " + text);
  }
}
