package jmpi.queue.jobs;

import static java.util.Objects.requireNonNullElse;
import static jmpi.internal.text.CommandException.badInput;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.queue.core.SizeRange;

/** A jmpirun line, read by jmpirun's own parser for what the queue must know of it. */
public final class JobLine {
  /** These choose hosts or put more ranks on them than they have slots. */
  private static final List<Option> LEFT_TO_THE_QUEUE =
      List.of(
          Option.HOSTFILE,
          Option.HOSTS,
          Option.DISCOVER_HOSTS,
          Option.HOSTS_INTERVAL,
          Option.RANKFILE,
          Option.RANKS_PER_HOST,
          Option.NO_LOCAL,
          Option.OVERSUBSCRIBE,
          Option.WRAP_HOSTS);

  private final List<String> words;
  private final List<Options> programs;
  private final Options first;

  public JobLine(List<String> words, Map<String, String> environment) {
    this.words = words;
    programs = CommandLine.parse(words, environment).programs();
    first = programs.getFirst();
    for (Options program : programs) {
      if (program.words().isEmpty()) {
        throw badInput("no program to run; try: jmpiq submit -np 2 laplace");
      }
      for (Option option : LEFT_TO_THE_QUEUE) {
        if (program.has(option)) {
          throw badInput("the queue chooses a job's hosts and slots, so leave out " + option);
        }
      }
    }
  }

  /** Whether these are options of jmpirun's with all their values, and nothing more. */
  public static boolean areOptions(List<String> words) {
    try {
      List<Options> programs = CommandLine.parse(words, Map.of()).programs();
      return programs.size() == 1 && programs.getFirst().words().isEmpty() && !words.contains("--");
    } catch (CommandException incomplete) {
      return false;
    }
  }

  /** Without {@code --min-np} a job never has fewer ranks than {@code -np}, as under jmpirun. */
  public SizeRange sizes() {
    try {
      if (!hasRange()) {
        return SizeRange.fixed(
            Math.clamp(
                programs.stream().mapToLong(p -> size(p, Option.RANKS, 1)).sum(),
                1,
                Integer.MAX_VALUE));
      }
      if (programs.size() > 1 || first.has(Option.APP)) {
        throw badInput("--min-np, --max-np and --preferred-np are for a job of one program");
      }
      int asked = size(first, Option.RANKS, size(first, Option.MIN_RANKS, 1));
      int preferred = size(first, Option.PREFERRED_RANKS, asked);
      return new SizeRange(
          size(first, Option.MIN_RANKS, Math.min(asked, preferred)),
          preferred,
          size(first, Option.MAX_RANKS, SizeRange.MOST),
          size(first, Option.RESIZE_FACTOR, 1));
    } catch (IllegalArgumentException e) {
      throw badInput(String.valueOf(e.getMessage()));
    }
  }

  private boolean hasRange() {
    return first.has(Option.MIN_RANKS)
        || first.has(Option.MAX_RANKS)
        || first.has(Option.PREFERRED_RANKS);
  }

  private static int size(Options program, Option option, int byDefault) {
    int size = program.integer(option, byDefault);
    if (size < 1 || size > SizeRange.MOST) {
      throw badInput(option + " takes 1 to " + SizeRange.MOST + ", not " + size);
    }
    return size;
  }

  /** The seconds of its {@code --timeout}, or infinity. */
  public double timeout() {
    return requireNonNullElse(first.number(Option.TIMEOUT), Double.POSITIVE_INFINITY);
  }

  /** The program's name, without its folder. */
  public String name() {
    List<String> program = first.words();
    int jar = program.getFirst().equals("java") ? program.indexOf("-jar") + 1 : 0;
    return program.get(jar < program.size() ? jar : 0).replaceAll(".*/", "");
  }

  /** The words up to the first program. Options that the queue puts after them take precedence. */
  public List<String> options() {
    List<String> given = words.subList(0, endOfOptions());
    // Without a size, jmpirun would fill the slots that the job keeps for the ranks that it spawns.
    return hasRange() || first.has(Option.RANKS) || first.has(Option.APP)
        ? given
        : Stream.concat(Stream.of("-np", "1"), given.stream()).toList();
  }

  /** All later words. */
  public List<String> rest() {
    return words.subList(endOfOptions(), words.size());
  }

  private int endOfOptions() {
    if (first.has(Option.APP)) {
      return words.size();
    }
    int end = words.contains(":") ? words.indexOf(":") : words.size();
    int added = first.has(Option.JAR) ? 2 : 0; // The parser turns -jar into java -jar.
    int at = end - first.words().size() + added;
    return at > 0 && words.get(at - 1).equals("--") ? at - 1 : at;
  }
}
