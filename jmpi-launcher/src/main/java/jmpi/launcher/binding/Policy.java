package jmpi.launcher.binding;

import java.util.List;
import java.util.Locale;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * What the flags ask of each host, with all defaults filled in.
 *
 * @param mapTo the parts that a host's ranks go round
 * @param ranksPerPart how many ranks a part takes before the next one's turn, or 0 for one
 * @param bindTo the kind of part that a rank is bound to; {@code NODE} for no binding
 * @param coresPerRank how many cores or hardware threads a rank is bound to, or 0 for one
 * @param overload whether ranks may share a core or hardware thread that they are bound to
 */
public record Policy(
    Level mapTo,
    int ranksPerPart,
    Level bindTo,
    int coresPerRank,
    boolean overload,
    boolean report,
    boolean nearestGpus) {

  /** Applies Open MPI's defaults, except that with neither flag nothing is bound. */
  public static Policy of(
      @Nullable Mapping mapping,
      @Nullable String bindFlag,
      int ranksInJob,
      boolean oversubscribe,
      boolean report,
      boolean nearestGpus) {
    int cores = mapping == null ? 0 : mapping.coresPerRank();
    String flag = bindFlag == null ? "" : bindFlag.toLowerCase(Locale.ROOT);
    String part = flag.replaceFirst(":overload(-allowed)?$", "");
    Level bindTo;
    if (bindFlag != null) {
      bindTo = bindLevel(part);
    } else if (cores > 0) {
      bindTo = Level.CORE;
    } else {
      bindTo = mapping == null ? Level.NODE : mapping.level();
    }
    if (cores > 0 && bindTo.compareTo(Level.CORE) > 0) {
      throw LaunchException.usage("PE=" + cores + " needs --bind-to core or hwthread, not " + part);
    }
    Level byDefault = ranksInJob <= 2 && bindTo != Level.NODE ? Level.CORE : Level.NUMA;
    return new Policy(
        mapping == null ? byDefault : mapping.level(),
        mapping == null ? 0 : mapping.ranksPerPart(),
        bindTo,
        cores,
        oversubscribe || !part.equals(flag),
        report,
        nearestGpus);
  }

  private static Level bindLevel(String part) {
    return Level.named(part.equals("none") ? "node" : part)
        .orElseThrow(
            () ->
                LaunchException.usage(
                    "--bind-to " + part + ": expected none, socket, numa, core or hwthread"));
  }

  /** This policy as it travels to agents; empty if they have nothing to do. */
  public List<String> words() {
    if (bindTo == Level.NODE && !report && !nearestGpus) {
      return List.of();
    }
    return List.of(
        mapTo.name(),
        Integer.toString(ranksPerPart),
        bindTo.name(),
        Integer.toString(coresPerRank),
        Boolean.toString(overload),
        Boolean.toString(report),
        Boolean.toString(nearestGpus));
  }

  static Policy ofWords(List<String> words) {
    return new Policy(
        Level.valueOf(words.get(0)),
        Integer.parseInt(words.get(1)),
        Level.valueOf(words.get(2)),
        Integer.parseInt(words.get(3)),
        Boolean.parseBoolean(words.get(4)),
        Boolean.parseBoolean(words.get(5)),
        Boolean.parseBoolean(words.get(6)));
  }
}
