package jmpi.launcher;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.launcher.protocol.HostVariables;
import jmpi.launcher.spi.LaunchException;

/** The variables that jmpirun sets for ranks, on whichever host they run. */
final class Environment {
  /** Variables that describe this machine or an enclosing job, and so are no settings. */
  private static final Set<String> NOT_SETTINGS =
      Set.of("JMPI_JAVA", "JMPI_CLASSPATH", "JMPI_AGENT", "JMPI_AGENT_PID");

  private Environment() {}

  /**
   * jmpi's own settings, libfabric's, and what the options add.
   *
   * @param all whether this is --export-all
   * @param variables values of -x, of which later ones take precedence
   */
  static Map<String, String> of(boolean all, List<String> variables, Consumer<String> notice) {
    Map<String, String> environment = new LinkedHashMap<>();
    System.getenv()
        .forEach(
            (name, value) -> {
              boolean passes =
                  name.startsWith("JMPI_")
                      || name.startsWith("FI_")
                      || (all && !name.matches(HostVariables.NAMES));
              if (passes && !NOT_SETTINGS.contains(name)) {
                environment.put(name, value);
              }
            });
    for (String variable : variables) {
      int equals = variable.indexOf('=');
      String name = equals < 0 ? variable : variable.substring(0, equals);
      String value = equals < 0 ? System.getenv(name) : variable.substring(equals + 1);
      if (name.isEmpty()) {
        throw LaunchException.usage("-x takes NAME or NAME=VALUE, not '" + variable + "'");
      } else if (value == null) {
        notice.accept("-x " + name + " is ignored: there is no such variable");
      } else {
        environment.put(name, value);
      }
    }
    return environment;
  }
}
