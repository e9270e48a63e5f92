package jmpi.internal.bench.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * A user's command, and how to learn its time. One that has {@code {ranks}} among its words starts
 * its own ranks; any other is a program for jmpirun.
 *
 * @param pattern whose first group, in the last line that matches, is the seconds; without one the
 *     wall clock counts
 * @param expected what some line of a run's output must match for its result to be right
 */
public record TimedCommand(
    List<String> words, Optional<Pattern> pattern, Optional<Pattern> expected) {
  private static final Pattern LAUNCHER =
      Pattern.compile("(.*[/\\\\])?(jmpirun|mpirun|mpiexec|srun|orterun|prterun|mpjrun)(\\..*)?");

  /** A run's outcome, with the seconds that count, and its time from start to exit. */
  public record Timing(Invocation.Outcome outcome, double wallSeconds) {}

  /** Refuses a command that cannot be timed as the user means it. */
  public TimedCommand {
    if (words.isEmpty()) {
      throw CommandException.badInput("the command is empty");
    }
    if (LAUNCHER.matcher(words.getFirst()).matches() && !mentions(words, "ranks")) {
      throw CommandException.badInput(
          "say where the rank count goes, as in: %s -n {ranks} PROGRAM", words.getFirst());
    }
  }

  /** Compiles a user's regular expression. */
  public static Pattern regex(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw CommandException.badInput(
          "'%s' is no regular expression: %s", text, e.getDescription());
    }
  }

  /** Compiles a user's pattern for the seconds. */
  public static Pattern secondsRegex(String text) {
    Pattern pattern = regex(text);
    if (pattern.matcher("").groupCount() == 0) {
      throw CommandException.badInput(
          "the pattern needs a group round the seconds, as in 'time: (\\S+)'");
    }
    return pattern;
  }

  /** Whether some word has the placeholder of this name. */
  public boolean mentions(String name) {
    return mentions(words, name);
  }

  private static boolean mentions(List<String> words, String name) {
    return words.stream().anyMatch(word -> word.contains("{" + name + "}"));
  }

  /** The words for a rank count, with each {@code {name}} replaced by its value. */
  public List<String> filled(int ranks, Map<String, String> values) {
    List<String> filled = new ArrayList<>(words);
    filled.replaceAll(word -> word.replace("{ranks}", Integer.toString(ranks)));
    values.forEach(
        (name, value) -> filled.replaceAll(word -> word.replace("{" + name + "}", value)));
    return filled;
  }

  /** The command line that starts the {@link #filled} words. */
  public List<String> line(Jmpirun jmpirun, int ranks, Map<String, String> values) {
    List<String> filled = filled(ranks, values);
    return mentions("ranks")
        ? filled
        : jmpirun.command(List.of("-np", Integer.toString(ranks)), filled);
  }

  /** How a run is timed and checked, in words. */
  public String method() {
    return pattern.map(each -> "the pattern " + quoted(each)).orElse("the wall clock")
        + expected.map(each -> ", expecting " + quoted(each)).orElse("");
  }

  private static String quoted(Pattern pattern) {
    return Text.shellWords(List.of(pattern.pattern()));
  }

  /** Runs a {@link #line}, and hands over what it prints. */
  public Timing time(Invocation invocation, Consumer<String> output) {
    Search seconds = new Search(pattern);
    Search proof = new Search(expected);
    Consumer<String> lines = output.andThen(seconds).andThen(proof);
    Invocation.Outcome outcome = invocation.run(lines, lines);
    return new Timing(counted(outcome, seconds, proof), outcome.seconds());
  }

  private static Invocation.Outcome counted(
      Invocation.Outcome outcome, Search seconds, Search proof) {
    if (!outcome.succeeded()) {
      return outcome;
    }
    for (Search search : List.of(proof, seconds)) {
      if (search.sought.isPresent() && search.found.isEmpty()) {
        return new Invocation.Outcome(
            0, "no line of the output matches '" + search.sought.get() + "'");
      }
    }
    return seconds.found.map(TimedCommand::printedSeconds).orElse(outcome);
  }

  private static Invocation.Outcome printedSeconds(String text) {
    double seconds = number(text);
    boolean valid = seconds > 0 && Double.isFinite(seconds);
    return new Invocation.Outcome(
        seconds, valid ? "" : "the pattern found '" + text + "', which is no time");
  }

  /** A time as programs print it, or not a number. */
  public static double number(String text) {
    // Fortran writes its exponents with a D.
    String number = text.strip().replace(',', '.').replaceAll("[dD]", "e");
    return number.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")
        ? Double.parseDouble(number)
        : Double.NaN;
  }

  /** Keeps the first group, or else the whole, of the last match. */
  private static final class Search implements Consumer<String> {
    private final Optional<Pattern> sought;
    private Optional<String> found = Optional.empty();

    Search(Optional<Pattern> sought) {
      this.sought = sought;
    }

    @Override
    public void accept(String line) {
      sought
          .map(pattern -> pattern.matcher(line))
          .filter(Matcher::find)
          .ifPresent(
              match ->
                  found =
                      Optional.of(String.valueOf(match.group(Math.min(1, match.groupCount())))));
    }
  }
}
