package jmpi.launcher;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import jmpi.internal.bootstrap.Sizes;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.program.Facade;
import jmpi.launcher.program.ProgramRequest;
import jmpi.launcher.program.WorkingFolder;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that each of a job's programs has for itself. */
final class ProgramOptions {
  /** The most ranks of one program. */
  static final int MAX_RANKS = Sizes.MOST;

  /** Variables that describe this machine or an enclosing job, and so are no settings. */
  private static final Set<String> NOT_SETTINGS =
      Set.of("JMPI_JAVA", "JMPI_CLASSPATH", "JMPI_AGENT", "JMPI_AGENT_PID");

  final @Nullable Integer ranks;
  final @Nullable String classPath;
  final List<String> jvmOptions;
  final List<String> variables;
  final @Nullable String folder;
  final @Nullable String api;

  ProgramOptions(Options given) {
    ranks = given.integer(Option.RANKS);
    classPath = given.text(Option.CLASS_PATH);
    jvmOptions = given.all(Option.JVM_OPTION);
    variables = given.all(Option.VARIABLE);
    folder = given.text(Option.FOLDER);
    api = given.text(Option.API);
  }

  OptionalInt ranks() {
    if (ranks != null && (ranks < 1 || ranks > MAX_RANKS)) {
      throw LaunchException.usage("-np takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
    }
    return ranks == null ? OptionalInt.empty() : OptionalInt.of(ranks);
  }

  /** The facade that the user chose, if any. */
  Optional<Facade> facade() {
    return Optional.ofNullable(api).map(Facade::named);
  }

  /** A program with no class path of its own has the first program's. */
  ProgramRequest request(
      List<String> words, ProgramOptions first, JobOptions job, Terminal terminal) {
    return new ProgramRequest(
        words,
        Optional.ofNullable(classPath != null ? classPath : first.classPath),
        jvmOptions,
        facade(),
        environment(job, terminal),
        WorkingFolder.of(folder));
  }

  private Map<String, String> environment(JobOptions job, Terminal terminal) {
    Map<String, String> environment = new LinkedHashMap<>();
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith("JMPI_") && !NOT_SETTINGS.contains(name)) {
                environment.put(name, value);
              }
            });
    List<String> all = new ArrayList<>(job.variables);
    all.addAll(variables);
    for (String variable : all) {
      int equals = variable.indexOf('=');
      String name = equals < 0 ? variable : variable.substring(0, equals);
      String value = equals < 0 ? System.getenv(name) : variable.substring(equals + 1);
      if (name.isEmpty()) {
        throw LaunchException.usage("-x takes NAME or NAME=VALUE, not '" + variable + "'");
      } else if (value == null) {
        terminal.say("-x " + name + " is ignored: there is no such variable");
      } else {
        environment.put(name, value);
      }
    }
    return environment;
  }
}
