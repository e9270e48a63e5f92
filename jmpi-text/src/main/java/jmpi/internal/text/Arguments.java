package jmpi.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A command line, from which a program takes its options one by one. An option's value follows it
 * as the next word or after "="; of repeated options the last counts. Each method takes all the
 * names of one option, and throws a {@link CommandException} for a bad value.
 */
public final class Arguments {
  private final List<String> words;

  /** Options from these words. */
  public Arguments(List<String> words) {
    this.words = new ArrayList<>(words);
  }

  /** Takes an option that has no value. */
  public boolean flag(String... names) {
    return words.removeAll(List.of(names));
  }

  /** Takes an option's value, if the option is there. */
  public Optional<String> value(String... names) {
    List<String> known = List.of(names);
    String value = null;
    int at = 0;
    while (at < words.size()) {
      String word = words.get(at);
      int equals = word.indexOf('=');
      String name = equals < 0 ? word : word.substring(0, equals);
      if (!known.contains(name)) {
        at++;
        continue;
      }
      words.remove(at);
      if (equals >= 0) {
        value = word.substring(equals + 1);
      } else {
        value = at < words.size() && !words.get(at).startsWith("--") ? words.remove(at) : "";
      }
      if (value.isEmpty()) {
        throw CommandException.badInput(name + " needs a value");
      }
    }
    return Optional.ofNullable(value);
  }

  /** Takes an option's text. */
  public String text(String fallback, String... names) {
    return value(names).orElse(fallback);
  }

  /** Takes a whole number from {@code min} to {@code max}. The fallback may lie outside. */
  public int integer(int fallback, int min, int max, String... names) {
    Optional<String> text = value(names);
    return text.isEmpty() ? fallback : (int) Numbers.whole(text.get(), min, max, names[0]);
  }

  /** Takes a finite real number. */
  public double real(double fallback, String... names) {
    Optional<String> text = value(names);
    return text.isEmpty() ? fallback : Numbers.real(text.get(), names[0]);
  }

  /** The words that have not been taken. */
  public List<String> rest() {
    return List.copyOf(words);
  }

  /** The words that have not been taken, of which none may look like an option. */
  public List<String> operands() {
    for (String word : words) {
      if (word.startsWith("--")) {
        throw unknown(word);
      }
    }
    return rest();
  }

  /** Refuses any word that has not been taken. */
  public void finish() {
    if (!words.isEmpty()) {
      throw unknown(words.getFirst());
    }
  }

  /** The refusal of a word that the command does not know, to be thrown. */
  public static CommandException unknown(String word) {
    return CommandException.badInput("unknown argument '" + word + "'; --help lists them all");
  }
}
