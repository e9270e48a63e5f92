package jmpi.launcher.agent;

import java.util.List;
import java.util.Map;

/**
 * What a process on Windows needs in order to get its variables and arguments as they are meant.
 */
final class Windows {
  private Windows() {}

  /**
   * Renames the inherited variables that are about to be set in another case, such as Path. Windows
   * ignores the case of names and ProcessBuilder does not, so the process would get both.
   */
  static void respell(Map<String, String> inherited, List<String> names) {
    for (String name : names) {
      for (String old : List.copyOf(inherited.keySet())) {
        if (old.equalsIgnoreCase(name)) {
          inherited.put(name, inherited.remove(old));
        }
      }
    }
  }

  /**
   * An argument as the C runtime reads it. ProcessBuilder leaves inner quotes unescaped, and
   * java.exe expands wildcards that are not quoted.
   */
  static String quote(String argument) {
    // Backslashes are escapes only before a quote, which includes the closing one.
    return '"' + argument.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\\\"") + '"';
  }
}
