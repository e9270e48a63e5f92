package jmpi.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Ranges of whole numbers: {@code 1..8}, by a step as {@code 15..120:15}, or {@code 1..64:x2}. */
public final class Ranges {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})\\.\\.(\\d{1,9})(?::([xX*]?)(\\d{1,9}))?");
  private static final int MAX_VALUES = 10_000;

  private Ranges() {}

  /** Refuses an option's value unless it lies in a range. */
  public static void require(String option, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw CommandException.badInput(
          "%s must be from %s to %s, not %s",
          option, Text.plain(least), Text.plain(most), Text.plain(value));
    }
  }

  /** A range's values, or else the text itself. */
  public static List<String> expand(String text) {
    Matcher range = RANGE.matcher(text.strip());
    if (!range.matches()) {
      return List.of(text);
    }
    long first = Long.parseLong(range.group(1));
    long last = Long.parseLong(range.group(2));
    long step = range.group(4) == null ? 1 : Long.parseLong(range.group(4));
    boolean multiplies = range.group(3) != null && !range.group(3).isEmpty();
    LongUnaryOperator next = value -> multiplies ? value * step : value + step;
    if (first > last || next.applyAsLong(first) <= first) {
      throw CommandException.badInput("the range %s does not rise", text);
    }
    List<String> values =
        LongStream.iterate(first, value -> value <= last, next)
            .limit(MAX_VALUES + 1)
            .mapToObj(Long::toString)
            .toList();
    if (values.size() > MAX_VALUES) {
      throw CommandException.badInput("the range %s has over %d values", text, MAX_VALUES);
    }
    return values;
  }

  /** The rank counts that numbers and ranges name, each once and in order. */
  public static List<Integer> rankCounts(List<String> words, int most) {
    List<Integer> counts = new ArrayList<>();
    for (String word : words) {
      for (String count : expand(word.replaceAll("\\s", "").replace("-", ".."))) {
        if (!count.matches("\\d{1,9}")) {
          throw CommandException.badInput(
              "--ranks takes counts and ranges such as 1,2,4..8,16..128:x2, not '%s'", word);
        }
        counts.add(Integer.valueOf(count));
        require("--ranks", counts.getLast(), 1, most);
      }
    }
    return counts.stream().distinct().sorted().toList();
  }
}
