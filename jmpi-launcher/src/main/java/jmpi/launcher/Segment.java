package jmpi.launcher;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import jmpi.launcher.hosts.HostOptions;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The part of jmpirun's command line that describes one program. */
@Command(
    name = "jmpirun",
    customSynopsis = {
      "jmpirun [options] PROGRAM [arguments] [: [options] PROGRAM [arguments]]...",
      "       jmpirun list",
      "       jmpirun resize JOB N [--timeout SECONDS]",
      "       jmpirun serve --host-key FILE --authorized-keys FILE [--port N] [--listen ADDRESS]"
    },
    description = {
      "Runs a program on several ranks. PROGRAM is a bundled name, a main class with -cp, a jar, a"
          + " .java file, or any command.",
      ""
    },
    sortOptions = false,
    separator = " ",
    usageHelpWidth = 100)
final class Segment {
  private static final List<String> JVM_OPTION_STARTS =
      List.of("-D", "-X", "-ea", "-enableassertions", "-javaagent:", "-agentlib:");

  @Mixin final ProgramOptions program = new ProgramOptions();
  @Mixin final HostOptions hosts = new HostOptions();
  @Mixin final ElasticOptions elastic = new ElasticOptions();
  @Mixin final JobOptions job = new JobOptions();

  /** PROGRAM and its arguments. */
  List<String> words = List.of();

  /** Reads a whole command line. */
  static List<Segment> parseAll(List<String> line) {
    List<Segment> segments = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= line.size(); end++) {
      if (end == line.size() || line.get(end).equals(":")) {
        Segment segment = new Segment();
        if (!segment.parseSimple(line.subList(start, end))
            || (start > 0 && segment.job.profile.folder != null)) {
          segment = new Segment();
          segment.parse(line.subList(start, end), segments.isEmpty());
        }
        segments.add(segment);
        start = end + 1;
      }
    }
    return segments;
  }

  static String usage() {
    return new CommandLine(new Segment()).getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  /**
   * Reads a line that has no options but -np, -cp, -J and --profile, and says whether it was one.
   * Most are, and picocli takes longer to load than the rest of a small job: its class files are
   * too old for the JVM's caches.
   */
  boolean parseSimple(List<String> line) {
    int at = 0;
    while (at < line.size() && line.get(at).startsWith("-")) {
      String word = line.get(at++);
      String value = at < line.size() ? line.get(at) : "";
      if (word.startsWith("-J-")) {
        program.jvmOptions.add(word.substring("-J".length()));
      } else if ((word.equals("-np") || word.equals("-n")) && value.matches("[1-9][0-9]{0,8}")) {
        program.ranks = Integer.valueOf(line.get(at++));
      } else if (word.equals("-cp") && !value.isEmpty()) {
        program.classPath = line.get(at++);
      } else if (word.equals("--profile") && !value.isEmpty()) {
        job.profile.folder = line.get(at++);
      } else {
        return false;
      }
    }
    words = line.subList(at, line.size());
    return true;
  }

  void parse(List<String> line, boolean first) {
    // No option has one of these types, whose converters are slow to load.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandLine parser = new CommandLine(this);
    parser.setExpandAtFiles(false).setPosixClusteredShortOptionsAllowed(false);
    parser.setOverwrittenOptionsAllowed(true).setUnmatchedOptionsAllowedAsOptionParameters(true);
    parser.setAllowOptionsAsOptionParameters(true);
    CommandSpec spec = parser.getCommandSpec();
    List<String> options = new ArrayList<>();
    int at = 0;
    boolean jar = false;
    while (at < line.size() && line.get(at).startsWith("-") && !line.get(at).equals("--")) {
      String word = line.get(at++);
      int equals = word.indexOf('=');
      OptionSpec option = find(spec, equals < 0 ? word : word.substring(0, equals));
      if (option != null) {
        if (!first && holdsForJob(spec, option)) {
          throw LaunchException.usage(word + " holds for the whole job: put it before the first :");
        }
        options.add(option.longestName());
        if (equals >= 0) {
          options.add(valueOf(option, word, equals));
        } else {
          at = copyValues(option, word, line, at, options);
        }
      } else if (word.startsWith("-J")) {
        options.addAll(List.of("-J", word.substring(2)));
      } else if (JVM_OPTION_STARTS.stream().anyMatch(word::startsWith)) {
        options.addAll(List.of("-J", word)); // As MPJ Express's mpjrun takes them.
      } else if (word.equals("-jar")) {
        jar = true;
      } else {
        throw LaunchException.usage("unknown option " + word + "; jmpirun --help lists them");
      }
    }
    words = line.subList(at < line.size() && line.get(at).equals("--") ? at + 1 : at, line.size());
    if (jar && !words.isEmpty()) {
      words = new ArrayList<>(words);
      words.addAll(0, List.of("java", "-jar"));
    }
    try {
      parser.parseArgs(options.toArray(String[]::new));
    } catch (ParameterException e) {
      throw LaunchException.usage(String.valueOf(e.getMessage()));
    }
  }

  /** --mca is ignored wherever it stands. */
  private static boolean holdsForJob(CommandSpec spec, OptionSpec option) {
    return HostOptions.FOR_WHOLE_JOB.contains(option.longestName())
        || requireNonNull(spec.mixins().get("elastic")).options().contains(option)
        || (requireNonNull(spec.mixins().get("job")).options().contains(option)
            && !List.of(option.names()).contains("--mca"));
  }

  private static String valueOf(OptionSpec option, String word, int equals) {
    if (option.arity().max() != 1 || option.typeInfo().isBoolean()) {
      throw LaunchException.usage(word.substring(0, equals) + " takes no =VALUE");
    }
    return word.substring(equals + 1);
  }

  private static int copyValues(
      OptionSpec option, String word, List<String> line, int at, List<String> options) {
    int end = at + option.arity().min();
    if (end > line.size()) {
      throw LaunchException.usage(word + " needs a value; jmpirun --help lists the options");
    }
    options.addAll(line.subList(at, end));
    return end;
  }

  /** Other launchers take most options with one dash or two, and so does this. */
  private static @Nullable OptionSpec find(CommandSpec spec, String name) {
    OptionSpec exact = spec.optionsMap().get(name);
    String other = name.startsWith("--") ? name.substring(1) : "-" + name;
    return exact != null ? exact : spec.optionsMap().get(other);
  }
}
