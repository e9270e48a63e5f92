package jmpi.launcher.binding;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import jmpi.launcher.spi.LaunchException;

/**
 * The value of {@code --map-by}.
 *
 * @param acrossHosts whether ranks go round the hosts, instead of filling one host at a time
 * @param level the parts that a host's ranks go round; {@code NODE} for no particular ones
 * @param ranksPerPart the N of {@code ppr:N:level}, or 0
 * @param coresPerRank the N of {@code PE=N}, or 0
 * @param oversubscribe whether hosts may take more ranks than they have slots
 */
public record Mapping(
    boolean acrossHosts, Level level, int ranksPerPart, int coresPerRank, boolean oversubscribe) {

  /** Reads the flag's value, in Open MPI's syntax. */
  public static Mapping parse(String text) {
    Deque<String> words =
        new ArrayDeque<>(List.of(text.toLowerCase(Locale.ROOT).split("[:,]", -1)));
    String kind = words.remove();
    int ranksPerPart = 0;
    if (kind.equals("ppr") && words.size() >= 2) {
      ranksPerPart = count(words.remove(), text);
      kind = words.remove();
    }
    Level level =
        kind.equals("slot") ? Level.NODE : Level.named(kind).orElseThrow(() -> unknown(text));
    int coresPerRank = 0;
    boolean oversubscribe = false;
    for (String modifier : words) {
      if (modifier.startsWith("pe=")) {
        coresPerRank = count(modifier.substring("pe=".length()), text);
      } else if (modifier.equals("oversubscribe")) {
        oversubscribe = true;
      } else if (!modifier.equals("nooversubscribe")) {
        throw unknown(text);
      }
    }
    boolean acrossHosts = kind.equals("node") && ranksPerPart == 0;
    return new Mapping(acrossHosts, level, ranksPerPart, coresPerRank, oversubscribe);
  }

  private static int count(String word, String text) {
    if (!word.matches("[1-9][0-9]{0,5}")) {
      throw LaunchException.usage(
          "--map-by " + text + ": '" + word + "' is not a number from 1 to 999999");
    }
    return Integer.parseInt(word);
  }

  private static LaunchException unknown(String text) {
    return LaunchException.usage(
        "--map-by "
            + text
            + ": expected slot, node, socket, numa, core, hwthread or ppr:N:PART,"
            + " then any of :PE=N and :OVERSUBSCRIBE");
  }
}
