package jmpi.launcher.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/**
 * What jmpirun does with an option of another launcher: one row of other-launchers.txt, which
 * describes its own notation.
 *
 * @param heading the title of the rows that it stands among
 * @param forms what each of the option's values must look like for this row to hold
 * @param text the options that it means, why it has no effect, or what to use in its place
 */
record Translation(
    String heading, List<String> names, List<String> forms, Treatment treatment, String text) {
  enum Treatment {
    MEANS,
    HARMLESS,
    IGNORED,
    REFUSED
  }

  /** A row that holds for some values, and the words that they then stand for. */
  record Match(Translation row, List<String> values, List<String> meaning) {}

  static final List<Translation> TABLE = read();

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([A-Z]+)}");
  private static final Pattern PIECE = Pattern.compile(PLACEHOLDER + "|[*/]|[^{*/]+");

  private static List<Translation> read() {
    List<Translation> rows = new ArrayList<>();
    String heading = "";
    for (String line : text("other-launchers.txt").split("\n", -1)) {
      if (line.startsWith("[")) {
        heading = line.substring(1, line.indexOf(']'));
      } else if (line.startsWith("-") || line.startsWith("$")) {
        String[] columns = line.split("\\|", 3);
        List<String> names = new ArrayList<>();
        List<String> forms = new ArrayList<>();
        for (String word : columns[0].strip().split(" ", -1)) {
          (word.startsWith("-") || word.startsWith("$") ? names : forms).add(word);
        }
        Treatment treatment = Treatment.valueOf(columns[1].strip().toUpperCase(Locale.ROOT));
        rows.add(new Translation(heading, names, forms, treatment, columns[2].strip()));
      }
    }
    return rows;
  }

  private static String text(String resource) {
    try (InputStream in = requireNonNull(Translation.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Finds the first row that holds for an option, and takes its values from the front of the words.
   *
   * @throws LaunchException if there is none, or if it refuses the option
   */
  static Match take(String name, Deque<String> words) {
    List<Translation> rows = called(name);
    if (rows.isEmpty()) {
      throw LaunchException.usage("unknown option " + name + "; jmpirun --help lists them");
    }
    for (Translation row : rows) {
      Optional<Match> match = row.match(words.stream().limit(row.forms.size()).toList());
      if (match.isPresent()) {
        List<String> values = match.get().values();
        if (row.treatment == Treatment.REFUSED) {
          String call = (name + " " + String.join(" ", values)).strip();
          throw LaunchException.usage(call + " is not supported. " + Help.plain(row.text));
        }
        values.forEach(_ -> words.removeFirst());
        return match.get();
      }
    }
    throw LaunchException.usage(
        words.size() < rows.getLast().forms.size()
            ? name + " needs a value; jmpirun --help all lists the options"
            : name + " cannot be '" + words.getFirst() + "'; jmpirun --help all lists its values");
  }

  /** The rows for an option, or for a variable with $ before its name. */
  static List<Translation> called(String name) {
    String bare = name.startsWith("$") ? name : Option.withoutDashes(name);
    List<Translation> rows = new ArrayList<>();
    for (Translation row : TABLE) {
      for (String own : row.names) {
        if (bare.equals(own.startsWith("$") ? own : Option.withoutDashes(own))) {
          rows.add(row);
        }
      }
    }
    return rows;
  }

  private Optional<Match> match(List<String> values) {
    Map<String, String> captured = new HashMap<>();
    for (int i = 0; i < forms.size(); i++) {
      if (i == values.size() || !capture(forms.get(i), values.get(i), captured)) {
        return Optional.empty();
      }
    }
    List<String> meaning = new ArrayList<>();
    if (treatment == Treatment.MEANS) {
      for (String word : text.split(" ", -1)) {
        Matcher found = PLACEHOLDER.matcher(word);
        meaning.add(
            found.replaceAll(
                name -> Matcher.quoteReplacement(requireNonNull(captured.get(name.group(1))))));
      }
    }
    return Optional.of(new Match(this, values, meaning));
  }

  /** Whether the value has that form; if so, what its placeholders stand for is noted. */
  private static boolean capture(String form, String value, Map<String, String> captured) {
    StringBuilder regex = new StringBuilder("(?is)");
    for (Matcher piece = PIECE.matcher(form); piece.find(); ) {
      regex.append(
          switch (piece.group().charAt(0)) {
            case '{' -> "(?<" + piece.group(1) + ">.*?)";
            case '*' -> ".*";
            case '/' -> "|";
            default -> Pattern.quote(piece.group());
          });
    }
    Matcher whole = Pattern.compile(regex.toString()).matcher(value);
    if (!whole.matches()) {
      return false;
    }
    whole.namedGroups().keySet().forEach(name -> captured.put(name, whole.group(name)));
    return true;
  }
}
