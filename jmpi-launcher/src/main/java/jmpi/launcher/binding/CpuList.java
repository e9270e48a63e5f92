package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/**
 * Open MPI's way of naming CPUs by logical numbers, which count from 0 among those that the job may
 * use: {@code 1-2} is two cores, {@code 1:0,2} two cores of socket 1, and {@code 0:*;1:0:1} all of
 * socket 0 and one hardware thread of a core of socket 1.
 */
public final class CpuList {
  private static final String NUMBERS =
      "[0-9]{1,5}+(?:-[0-9]{1,5}+)?+(?:,[0-9]{1,5}+(?:-[0-9]{1,5}+)?+)*+";
  private static final String SOME = "(?:\\*|" + NUMBERS + ")";
  private static final String ITEM = "s?" + SOME + "(?::c?" + SOME + "(?::" + SOME + ")?)?";
  private static final Pattern PLAIN = Pattern.compile(NUMBERS);
  private static final Pattern WHOLE = Pattern.compile("(?i)" + ITEM + "(?:;" + ITEM + ")*+");
  private static final Pattern RANGE = Pattern.compile("([0-9]+)-([0-9]+)");

  private final Topology topology;
  private final Level cpu;
  private final String place;

  /**
   * Reads lists for one host.
   *
   * @param cpu what a number with no socket before it counts
   * @param place how messages begin
   */
  CpuList(Topology topology, Level cpu, String place) {
    this.topology = topology;
    this.cpu = cpu;
    this.place = place;
  }

  /** Whether the text is such a list. */
  public static boolean isValid(String text) {
    return WHOLE.matcher(text).matches()
        && RANGE
            .matcher(text)
            .results()
            .allMatch(
                range -> Integer.parseInt(range.group(1)) <= Integer.parseInt(range.group(2)));
  }

  /** Whether it has only numbers and ranges. */
  static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches() && isValid(text);
  }

  /** The system's numbers of all the hardware threads that a valid list names. */
  BitSet all(String text) {
    BitSet all = new BitSet();
    each(text).forEach(all::or);
    return all;
  }

  /** The same for each socket, core or hardware thread, in the order of the list. */
  List<BitSet> each(String text) {
    List<BitSet> named = new ArrayList<>();
    for (String item : text.toLowerCase(Locale.ROOT).split(";", -1)) {
      String[] steps = item.replaceAll("[sc]", "").split(":", -1);
      List<Level> levels =
          steps.length == 1 && !item.startsWith("s")
              ? List.of(cpu)
              : List.of(Level.SOCKET, steps.length == 3 ? Level.CORE : cpu, Level.HWTHREAD);
      List<BitSet> parts = topology.parts(Level.NODE);
      for (int i = 0; i < steps.length; i++) {
        List<BitSet> within = new ArrayList<>();
        for (BitSet part : parts) {
          within.addAll(pick(steps[i], levels.get(i), part, text));
        }
        parts = within;
      }
      named.addAll(parts);
    }
    return named;
  }

  private List<BitSet> pick(String numbers, Level level, BitSet whole, String text) {
    List<BitSet> parts = topology.parts(level).stream().filter(whole::intersects).toList();
    if (numbers.equals("*")) {
      return parts;
    }
    List<BitSet> picked = new ArrayList<>();
    for (String range : numbers.split(",", -1)) {
      BitSet ids = IdList.parse(range);
      if (ids.length() > parts.size()) {
        throw LaunchException.usage(
            "%s%s names %s %d, but the job may use only %d there, numbered from 0"
                .formatted(place, text, level, ids.length() - 1, parts.size()));
      }
      ids.stream().forEach(id -> picked.add(parts.get(id)));
    }
    return picked;
  }
}
