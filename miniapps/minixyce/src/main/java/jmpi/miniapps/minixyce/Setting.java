package jmpi.miniapps.minixyce;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Numbers;

/**
 * An option as it was given.
 *
 * @param option which
 * @param name its name as written
 * @param text its value
 * @param complaint makes a failure that names the place where it was given
 */
record Setting(
    Option option, String name, String text, Function<String, CommandException> complaint) {
  double real() {
    return located(() -> SpiceNumber.parse(text, name));
  }

  double positive() {
    double value = real();
    if (value <= 0) {
      throw error("must be above 0, not " + text);
    }
    return value;
  }

  long count(long max) {
    return whole(1, max);
  }

  long whole(long min, long max) {
    return located(() -> Numbers.whole(text, min, max, name));
  }

  List<Double> reals() {
    return located(
        () -> Arrays.stream(text.split(" +")).map(word -> SpiceNumber.parse(word, name)).toList());
  }

  CommandException error(String problem) {
    return complaint.apply(name + " " + problem);
  }

  private <T> T located(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (CommandException failure) {
      throw complaint.apply(failure.getMessage());
    }
  }
}
