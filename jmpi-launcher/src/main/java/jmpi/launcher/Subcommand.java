package jmpi.launcher;

import java.util.List;
import jmpi.launcher.control.ListCommand;
import jmpi.launcher.control.ResizeCommand;
import jmpi.launcher.serve.ServeCommand;
import org.jspecify.annotations.Nullable;

/**
 * Something other than a job that jmpirun does. Its name must be the very first word: after any
 * option, or after {@code --}, the same word is a program.
 */
interface Subcommand {
  /** Runs with the words after the name, and gives the exit status. */
  int run(List<String> arguments) throws InterruptedException;

  /** A switch and not a table, so that a job loads no class of these. */
  static @Nullable Subcommand named(String word) {
    return switch (word) {
      case "list" -> new ListCommand()::run;
      case "resize" -> new ResizeCommand()::run;
      case "serve" -> new ServeCommand()::run;
      default -> null;
    };
  }
}
