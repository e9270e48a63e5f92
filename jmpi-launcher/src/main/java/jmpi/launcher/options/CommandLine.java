package jmpi.launcher.options;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jmpi.internal.text.CommandException;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** Reads jmpirun's command line, and the app file that it may name. */
public final class CommandLine {
  private static final int MAX_PROGRAMS = 10_000;
  private static final int MAX_ITEMS = 500;

  /** The options of java that need no -J, as in MPJ Express's mpjrun. */
  private static final List<String> JVM_OPTION_STARTS =
      List.of("-D", "-X", "-ea", "-enableassertions", "-javaagent:", "-agentlib:");

  private final List<Options> programs = new ArrayList<>();
  private final List<String> ignored = new ArrayList<>();
  private final List<String> harmless = new ArrayList<>();
  private final Map<String, String> environment;

  /** How many translations are under way, each within the one before. */
  private int depth;

  /** Under --app, the options that hold for all its programs. */
  private @Nullable Options shared;

  private CommandLine(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * Reads a whole command line.
   *
   * @throws LaunchException naming the option, and in an app file the line
   */
  public static CommandLine parse(List<String> words, Map<String, String> environment) {
    CommandLine line = new CommandLine(environment);
    line.readPrograms(words);
    Path appFile = line.programs.getFirst().path(Option.APP);
    if (appFile != null) {
      line.readAppFile(appFile);
    }
    return line;
  }

  /** There is at least one, though it may have no words. */
  public List<Options> programs() {
    return programs;
  }

  /** For each option that has no effect, though it may have been given for one: it, and why. */
  public List<String> ignored() {
    return ignored;
  }

  /** The same for the options that cannot matter here. */
  public List<String> harmless() {
    return harmless;
  }

  private void readPrograms(List<String> words) {
    int start = 0;
    for (int end = 0; end <= words.size(); end++) {
      if (end == words.size() || words.get(end).equals(":")) {
        readProgram(new ArrayDeque<>(words.subList(start, end)));
        start = end + 1;
      }
    }
  }

  private void readProgram(Deque<String> words) {
    if (programs.size() == MAX_PROGRAMS) {
      throw LaunchException.usage("a job has at most " + MAX_PROGRAMS + " programs");
    }
    Options program = new Options();
    programs.add(program);
    if (shared != null) {
      inherit(shared, program);
    }
    while (!words.isEmpty() && words.getFirst().startsWith("-") && !words.getFirst().equals("--")) {
      readOption(words, false);
      if (program.isOwn(Option.MODULE)) {
        List.of("java", "-m", program.all(Option.MODULE).getLast())
            .reversed()
            .forEach(words::addFirst);
      }
    }
    if ("--".equals(words.peekFirst())) {
      words.removeFirst();
    }
    if (program.has(Option.JAR) && !words.isEmpty()) {
      words.addFirst("-jar");
      words.addFirst("java");
    }
    program.words = List.copyOf(words);
  }

  /** Takes one option and its values from the front. */
  private void readOption(Deque<String> words, boolean asDefault) {
    String word = words.removeFirst();
    int equals = word.indexOf('=');
    String name = equals < 0 ? word : word.substring(0, equals);
    Option option = Option.named(name);
    if (option == null && isJvmOption(word)) {
      add(Option.JVM_OPTION, word, word.startsWith("-J") ? word.substring(2) : word, asDefault);
      return;
    }
    if (equals >= 0) {
      words.addFirst(word.substring(equals + 1));
    }
    int before = words.size();
    if (option == null) {
      translate(name, words, asDefault);
    } else if (option.takesValue() && words.isEmpty()) {
      throw LaunchException.usage(name + " needs a value; jmpirun --help lists the options");
    } else {
      add(option, name, option.takesValue() ? words.removeFirst() : "", asDefault);
    }
    if (equals >= 0 && words.size() == before) {
      throw LaunchException.usage(name + " takes no =VALUE");
    }
  }

  private static boolean isJvmOption(String word) {
    for (String start : JVM_OPTION_STARTS) {
      if (word.startsWith(start)) {
        return true;
      }
    }
    return word.startsWith("-J");
  }

  private void translate(String name, Deque<String> words, boolean asDefault) {
    Translation.Match match = Translation.take(name, words);
    String call = (name + " " + String.join(" ", match.values())).strip();
    String remark = call + " has no effect. " + Help.plain(match.row().text());
    if (match.row().treatment() == Translation.Treatment.IGNORED) {
      ignored.add(remark);
    } else if (match.row().treatment() == Translation.Treatment.HARMLESS) {
      harmless.add(remark);
    }
    if (++depth > MAX_ITEMS) {
      throw LaunchException.usage(name + " takes a list of at most " + MAX_ITEMS + " items");
    }
    // As in Open MPI, an option takes precedence over the parameter that says the same.
    boolean weak = asDefault || name.endsWith("mca");
    Deque<String> meaning = new ArrayDeque<>(match.meaning());
    while (!meaning.isEmpty()) {
      readOption(meaning, weak);
    }
    depth--;
  }

  /** A site may set variables for its own MPI, so those without effect are not remarked on. */
  private void readVariables() {
    List<String> remarks = List.copyOf(ignored);
    for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
      try {
        readVariable(variable.getKey(), variable.getValue());
      } catch (CommandException e) {
        throw LaunchException.usage("variable " + variable.getKey() + ": " + e.getMessage());
      }
    }
    ignored.retainAll(remarks);
  }

  private void readVariable(String name, String value) {
    // A default hostfile is heeded in any case, and yields to a scheduler's allocation.
    if (value.isEmpty() || name.endsWith("_default_hostfile")) {
      return;
    }
    if (name.startsWith("OMPI_MCA_") || name.startsWith("PRTE_MCA_")) {
      String parameter = name.substring("OMPI_MCA_".length());
      translate("--mca", new ArrayDeque<>(List.of(parameter, value)), true);
    } else if (name.startsWith("HYDRA_") || name.startsWith("MPI")) {
      if (!Translation.called("$" + name).isEmpty()) {
        translate("$" + name, new ArrayDeque<>(List.of(value)), true);
      }
    }
  }

  private void add(Option option, String name, String value, boolean asDefault) {
    if (option == Option.EXPORT && value.isEmpty()) {
      return; // A list may end in its separator.
    }
    if (option == Option.APP && shared != null) {
      throw LaunchException.usage("an app file cannot name another");
    }
    Options target = option.section.perProgram ? programs.getLast() : programs.getFirst();
    if (programs.size() > 1 && !option.section.perProgram && !asDefault) {
      refuseIfMisleading(option, name, value);
    }
    (asDefault ? target.defaults : target.own).add(option, value);
    if (option == Option.LAUNCHER_VARIABLES) {
      readVariables();
    }
  }

  /** After a colon, a value for the whole job would seem to hold for that one program. */
  private void refuseIfMisleading(Option option, String name, String value) {
    if (option.takesValue()
        && option != Option.EXPORT
        && !programs.getFirst().all(option).contains(value)) {
      throw LaunchException.usage(
          name
              + " holds for the whole job: put it "
              + (shared == null ? "before the first :" : "on the command line"));
    }
  }

  private void readAppFile(Path file) {
    if (programs.size() > 1 || !programs.getFirst().words.isEmpty()) {
      throw LaunchException.usage(file + " names the programs, so the command line may name none");
    }
    shared = programs.removeFirst();
    for (AppFile.Line line : AppFile.read(file)) {
      try {
        readPrograms(line.words());
        Options last = programs.getLast();
        if (last.words.isEmpty() && (programs.size() > 1 || last.isOwn(Option.RANKS))) {
          throw LaunchException.usage("there is no program after the options");
        } else if (last.words.isEmpty()) {
          shared = programs.removeFirst(); // MPICH's files may begin with options for all.
        }
      } catch (CommandException e) {
        throw LaunchException.usage(file + ":" + line.number() + ": " + e.getMessage());
      }
    }
    if (programs.isEmpty()) {
      throw LaunchException.usage("app file " + file + " names no program");
    }
  }

  private static void inherit(Options shared, Options program) {
    for (Option option : Option.values()) {
      shared.all(option).forEach(value -> program.defaults.add(option, value));
    }
  }
}
