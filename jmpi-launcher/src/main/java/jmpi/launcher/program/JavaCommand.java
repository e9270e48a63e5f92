package jmpi.launcher.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code java} command, taken apart so that its class path can be extended.
 *
 * @param options the JVM's options, without the class path
 * @param main empty, a class, a source file, or {@code -jar} or {@code -m} with its value
 */
record JavaCommand(
    List<String> options, Optional<String> classPath, List<String> main, List<String> arguments) {

  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final List<String> JOINED_CLASS_PATH =
      List.of("--class-path=", "-Djava.class.path=");
  private static final Set<String> MAIN = Set.of("-jar", "-m", "--module");
  private static final Set<String> WITH_VALUE =
      Set.of(
          "-p",
          "-d",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-reads",
          "--add-exports",
          "--add-opens",
          "--patch-module",
          "--enable-native-access",
          "--describe-module",
          "--source");

  /** Reads the words that follow {@code java}. */
  static JavaCommand parse(List<String> words, WorkingFolder folder) {
    Deque<String> rest = new ArrayDeque<>(words);
    List<String> options = new ArrayList<>();
    List<String> main = new ArrayList<>();
    while (main.isEmpty() && !rest.isEmpty()) {
      String word = rest.removeFirst();
      if (word.startsWith("@")) {
        List<String> listed = Words.ofArgumentFile(folder.resolve(word.substring(1)));
        listed.reversed().stream().filter(each -> !each.startsWith("@")).forEach(rest::addFirst);
        continue;
      }
      if (word.startsWith("--module=")) {
        rest.addFirst(word.substring("--module=".length()));
        word = "-m";
      }
      boolean isMain = MAIN.contains(word) || !word.startsWith("-");
      List<String> target = isMain ? main : options;
      target.add(word);
      if (word.equals("-jar")) {
        // Options may stand between -jar and the jar.
        while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
          moveOption(rest.removeFirst(), rest, options);
        }
      }
      if (!rest.isEmpty() && (MAIN.contains(word) || takesValue(word))) {
        target.add(rest.removeFirst());
      }
    }
    Optional<String> classPath = removeClassPath(options);
    return new JavaCommand(options, classPath, main, List.copyOf(rest));
  }

  private static void moveOption(String option, Deque<String> rest, List<String> options) {
    options.add(option);
    if (takesValue(option) && !rest.isEmpty()) {
      options.add(rest.removeFirst());
    }
  }

  private static boolean takesValue(String option) {
    return WITH_VALUE.contains(option) || CLASS_PATH.contains(option);
  }

  /** Removes every class path from the options of java or javac, and gives the last. */
  static Optional<String> removeClassPath(List<String> options) {
    return removeOption(options, CLASS_PATH, JOINED_CLASS_PATH);
  }

  /** The same for an option whose value is the next word, or follows one of the joined forms. */
  static Optional<String> removeOption(
      List<String> options, Set<String> names, List<String> joined) {
    String last = null;
    int i = 0;
    while (i < options.size()) {
      String option = options.get(i);
      if (names.contains(option) && i + 1 < options.size()) {
        options.remove(i);
        last = options.remove(i);
      } else if (joined.stream().anyMatch(option::startsWith)) {
        last = options.remove(i).substring(option.indexOf('=') + 1);
      } else {
        i++;
      }
    }
    return Optional.ofNullable(last);
  }

  /** The class path of a command that names none. */
  static String defaultClassPath() {
    return Objects.requireNonNullElse(System.getenv("CLASSPATH"), ".");
  }
}
