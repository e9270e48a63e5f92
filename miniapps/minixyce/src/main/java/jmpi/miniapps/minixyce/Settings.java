package jmpi.miniapps.minixyce;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import jmpi.internal.text.Arguments;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Line;
import jmpi.internal.text.LineReader;

/** Options gathered from the command line and from files. The first to give an option decides. */
final class Settings {
  private static final long MAX_FILE_BYTES = 1 << 20;

  private final Map<Option, Setting> byFamily = new EnumMap<>(Option.class);

  /** The option or one of its alternatives. */
  Optional<Setting> find(Option option) {
    return Optional.ofNullable(byFamily.get(option.family()));
  }

  void addCommandLine(List<String> arguments) {
    Deque<String> words = new ArrayDeque<>(arguments);
    while (!words.isEmpty()) {
      String[] parts = words.removeFirst().split("=", 2);
      String name = parts[0];
      Option option =
          Option.named(name).filter(_ -> isName(name)).orElseThrow(() -> Arguments.unknown(name));
      StringJoiner value = new StringJoiner(" ");
      if (parts.length == 2) {
        value.add(parts[1]);
      }
      while (option.takesValue()
          && (value.length() == 0 || option == Option.INITIAL)
          && !words.isEmpty()
          && !isName(words.getFirst())) {
        value.add(words.removeFirst());
      }
      Setting earlier = byFamily.get(option.family());
      if (earlier != null && earlier.option() != option) {
        throw CommandException.badInput("give " + earlier.name() + " or " + name + ", not both");
      }
      add(option, name, value.toString(), CommandException::badInput);
    }
  }

  /** A negative number is a value, not the name of an option. */
  private static boolean isName(String word) {
    return word.matches("-[^0-9.].*");
  }

  /** Adds a file of lines such as {@code t_step = 1e-8}. */
  void addFile(Path path) {
    try (LineReader file = LineReader.open(path, MAX_FILE_BYTES)) {
      for (Line line : file.filledLines()) {
        if (!line.text().startsWith("%")) {
          addLine(line);
        }
      }
    }
  }

  private void addLine(Line line) {
    // Within a value "%" begins a comment only after a space, since a file's name may have one.
    String[] parts = line.text().replaceFirst(" %.*", "").split("=", 2);
    String name = parts[0].strip();
    Option option =
        Option.named(name)
            .orElseThrow(
                () -> line.error("'" + name + "' is no parameter; lines are like 't_step = 1e-8'"));
    add(option, name, parts.length == 2 ? parts[1] : "", line::error);
  }

  private void add(
      Option option, String name, String value, Function<String, CommandException> complaint) {
    Setting setting = new Setting(option, name, value.strip(), complaint);
    if (option.takesValue() == setting.text().isEmpty()) {
      throw setting.error(option.takesValue() ? "needs a value" : "takes no value");
    }
    byFamily.putIfAbsent(option.family(), setting);
  }
}
