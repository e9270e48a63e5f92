package jmpi.internal.bench.results;

import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.text.Text;

/** What was run, where and how. Only runs of the same experiment are repetitions of each other. */
public record Experiment(Map<Fact, String> facts) {
  /** Keeps only the facts that are stated. */
  public Experiment {
    Map<Fact, String> stated = new EnumMap<>(Fact.class);
    stated.putAll(facts);
    stated.values().removeIf(String::isEmpty);
    facts = stated;
  }

  /** A fact, or the empty string if it is not stated. */
  public String get(Fact fact) {
    return facts.getOrDefault(fact, "");
  }

  /** This experiment with further facts, each as a results file would give it back. */
  public Experiment with(Map<Fact, String> more) {
    Map<Fact, String> all = new EnumMap<>(Fact.class);
    all.putAll(facts);
    all.putAll(more);
    all.replaceAll((_, text) -> Text.oneLine(text));
    return new Experiment(all);
  }

  /**
   * The first of some facts that differs in the other, in words such as "the size 'a', not 'b'".
   */
  public Optional<String> difference(Experiment other, Collection<Fact> among) {
    return among.stream()
        .filter(fact -> !get(fact).equals(other.get(fact)))
        .findFirst()
        .map(fact -> Text.format("the %s '%s', not '%s'", name(fact), get(fact), other.get(fact)));
  }

  private static String name(Fact fact) {
    return switch (fact) {
      case JMPIRUN -> "jmpirun options";
      case CHECKSUM -> "program's checksum";
      default -> fact.column().replace('_', ' ');
    };
  }
}
