package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.List;

/**
 * The options about binding as the user gave them, for each host to apply to its own hardware. A
 * text is empty where there is no such option.
 *
 * @param ranks the size of the job's first world
 * @param cpusOfRank what a rankfile says of each rank, or nothing
 */
public record Request(
    String mapBy,
    String rankBy,
    String bindTo,
    String cpuSet,
    boolean oversubscribe,
    boolean report,
    boolean nearestGpus,
    int ranks,
    List<String> cpusOfRank) {
  private static final int FIXED_WORDS = 8;

  /**
   * This request as it travels to agents; empty if they have nothing to do.
   *
   * @throws jmpi.launcher.spi.LaunchException if it makes sense on no host
   */
  public List<String> words() {
    if (!new Policy(this).binds() && !report && !nearestGpus) {
      return List.of();
    }
    List<String> words = new ArrayList<>(List.of(mapBy, rankBy, bindTo, cpuSet));
    words.addAll(List.of(Boolean.toString(oversubscribe), Boolean.toString(report)));
    words.addAll(List.of(Boolean.toString(nearestGpus), Integer.toString(ranks)));
    words.addAll(cpusOfRank);
    return words;
  }

  static Request ofWords(List<String> words) {
    return new Request(
        words.get(0),
        words.get(1),
        words.get(2),
        words.get(3),
        Boolean.parseBoolean(words.get(4)),
        Boolean.parseBoolean(words.get(5)),
        Boolean.parseBoolean(words.get(6)),
        Integer.parseInt(words.get(7)),
        words.subList(FIXED_WORDS, words.size()));
  }
}
