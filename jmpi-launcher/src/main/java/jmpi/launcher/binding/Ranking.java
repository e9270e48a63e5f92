package jmpi.launcher.binding;

import java.util.List;
import java.util.Locale;
import jmpi.launcher.spi.LaunchException;

/**
 * The value of {@code --rank-by}: the order in which ranks take the places that mapping has chosen.
 *
 * @param level the parts that the order is about; {@code NODE} for the order of mapping
 */
public record Ranking(Order order, Level level) {
  /** How numbering goes through the hosts and their parts. */
  public enum Order {
    /** As the ranks were mapped. */
    UNSTATED,
    /** Host by host, and round a host's parts. */
    ROUND_PARTS,
    /** Host by host, and part by part. */
    FILL_PARTS,
    ROUND_HOSTS,
    /** Round the parts of all hosts. */
    SPAN
  }

  /** Reads the option's value, in the syntax of Open MPI 4.1 or 5; empty stands for no option. */
  public static Ranking parse(String text, Mapping mapping) {
    List<String> words = List.of(text.toLowerCase(Locale.ROOT).split(":", -1));
    return switch (String.join(":", words)) {
      case "" -> new Ranking(Order.UNSTATED, Level.NODE);
      case "slot" -> new Ranking(Order.ROUND_PARTS, Level.NODE);
      case "node" -> new Ranking(Order.ROUND_HOSTS, Level.NODE);
      case "fill" -> new Ranking(Order.FILL_PARTS, mapping.level());
      case "span" -> new Ranking(Order.SPAN, mapping.level());
      default -> ofPart(text, words, mapping);
    };
  }

  private static Ranking ofPart(String text, List<String> words, Mapping mapping) {
    Level level = Level.named(words.getFirst()).orElse(null);
    String modifier = String.join(":", words.subList(1, words.size()));
    if (level == null || !List.of("", "fill", "span").contains(modifier)) {
      throw LaunchException.usage(
          "--rank-by %s: expected slot, node, fill, span, or a part (%s) with :FILL or :SPAN"
              .formatted(text, Level.NAMES));
    }
    if (modifier.equals("span")) {
      if (level != mapping.level()) {
        throw LaunchException.usage(
            "--rank-by %s needs ranks that are mapped to such parts; add --map-by %s"
                .formatted(text, level));
      }
      return new Ranking(Order.SPAN, level);
    }
    // A round of the cores meets the ranks of one larger part after the other.
    boolean fills = modifier.equals("fill") || !level.isAbove(Level.CORE);
    return new Ranking(fills ? Order.FILL_PARTS : Order.ROUND_PARTS, level);
  }
}
