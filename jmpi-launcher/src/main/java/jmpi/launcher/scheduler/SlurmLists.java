package jmpi.launcher.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/** Expands Slurm's compressed lists. */
public final class SlurmLists {
  private static final int MAX_NODES = 100_000;
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");
  private static final Pattern COUNT = Pattern.compile("([0-9]{1,6})(?:\\(x([0-9]{1,6})\\))?");
  private static final Pattern PART = Pattern.compile("([\\w.-]+)|\\[([^\\]]*)]|,");

  private SlurmLists() {}

  /** The names in a list such as {@code login,rack[1-2]n[08-10,12]}. */
  public static List<String> names(String variable, String list) {
    List<String> names = new ArrayList<>();
    List<String> starts = List.of("");
    Matcher part = PART.matcher(list + ",");
    for (int at = 0; at <= list.length(); at = part.end()) {
      if (!part.region(at, list.length() + 1).lookingAt()) {
        throw malformed(variable, list);
      }
      if (part.group().equals(",")) {
        if (starts.getFirst().isEmpty() || starts.getFirst().startsWith("-")) {
          throw malformed(variable, list);
        }
        names.addAll(starts);
        starts = List.of("");
      } else {
        List<String> ends =
            part.group(1) != null ? List.of(part.group(1)) : numbers(variable, list, part.group(2));
        checkSize(variable, names.size() + (long) starts.size() * ends.size());
        starts = starts.stream().flatMap(start -> ends.stream().map(start::concat)).toList();
      }
    }
    return names;
  }

  private static List<String> numbers(String variable, String list, String ranges) {
    List<String> numbers = new ArrayList<>();
    for (String text : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(text);
      if (!range.matches()) {
        throw malformed(variable, list);
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (last < first) {
        throw malformed(variable, list);
      }
      checkSize(variable, (long) numbers.size() + last - first + 1);
      for (int number = first; number <= last; number++) {
        String digits = Integer.toString(number);
        numbers.add("0".repeat(Math.max(range.group(1).length() - digits.length(), 0)) + digits);
      }
    }
    return numbers;
  }

  /** The count of each node in a list such as {@code 2(x3),1}. */
  static List<Integer> counts(String variable, String list) {
    List<Integer> counts = new ArrayList<>();
    for (String text : list.isEmpty() ? new String[0] : list.split(",", -1)) {
      Matcher count = COUNT.matcher(text);
      if (!count.matches()) {
        throw malformed(variable, list);
      }
      int nodes = count.group(2) == null ? 1 : Integer.parseInt(count.group(2));
      checkSize(variable, (long) counts.size() + nodes);
      counts.addAll(Collections.nCopies(nodes, Integer.valueOf(count.group(1))));
    }
    return counts;
  }

  private static void checkSize(String variable, long nodes) {
    if (nodes > MAX_NODES) {
      throw LaunchException.usage(variable + " has more than the limit of " + MAX_NODES + " nodes");
    }
  }

  private static LaunchException malformed(String variable, String list) {
    return LaunchException.usage(variable + " is not a list as Slurm writes it: '" + list + "'");
  }
}
