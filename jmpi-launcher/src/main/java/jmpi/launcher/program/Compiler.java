package jmpi.launcher.program;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.LaunchException;

/** Runs javac with jmpi, and the facade that the sources need, ahead of the user's class path. */
public final class Compiler {
  /** Methods that mpiJava has and Open MPI has not. Only a first guess: javac has the last word. */
  private static final Pattern MPJ_CALL =
      Pattern.compile(
          "\\.\\s*(Rank|Size|Send|Recv|Isend|Irecv|Bcast|Barrier|Wtime)\\s*\\(|import\\s+mpj");

  private static final Pattern MODULAR =
      Pattern.compile(".*module-info\\.java|--module-source-path.*");

  /**
   * jmpi's classes carry its annotations, and javac crashes if it has to print one that it lacks.
   */
  private static final String ANNOTATIONS = "lib/jspecify.jar";

  private Compiler() {}

  /** The options that put jmpi, and a facade if a module requires one, before a module path. */
  static List<String> moduleOptions(String usersPath) {
    List<String> ours = new ArrayList<>(Installation.CORE);
    ours.addAll(List.of(ANNOTATIONS, "lib/compat"));
    Stream<String> users = Stream.of(usersPath).filter(path -> !path.isEmpty());
    return List.of(ModulePath.option(Stream.concat(Installation.resolve(ours).stream(), users)));
  }

  /** What javac said, and whether it succeeded. */
  public record Result(boolean succeeded, String messages) {}

  /** Compiles as {@code javac} would with these arguments. */
  public static Result javac(List<String> arguments, Optional<Facade> chosen) {
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow(Compiler::missing);
    WorkingFolder here = WorkingFolder.of(null);
    List<String> words = new ArrayList<>();
    for (String word : arguments) {
      boolean listed = word.startsWith("@");
      words.addAll(listed ? Words.ofArgumentFile(here.resolve(word.substring(1))) : List.of(word));
    }
    String given = JavaCommand.removeClassPath(words).orElseGet(JavaCommand::defaultClassPath);
    Optional<String> modules = ModulePath.remove(words);
    if (modules.isPresent() || words.stream().anyMatch(word -> MODULAR.matcher(word).matches())) {
      words.addAll(0, moduleOptions(modules.orElse("")));
    }
    List<String> sources =
        words.stream()
            .filter(word -> word.endsWith(".java"))
            .map(name -> Words.textOf(here.resolve(name)))
            .toList();
    return compile(
        sources,
        ClassPath.split(given, here),
        chosen,
        (classPath, messages) -> {
          List<String> all = new ArrayList<>(List.of("-cp", classPath));
          all.addAll(words);
          return javac.run(messages, messages, all.toArray(String[]::new)) == 0;
        });
  }

  /** Tries the likelier facade, then the other. If both fail, the first one's errors are shown. */
  static Result compile(
      List<String> sources,
      List<Path> usersClassPath,
      Optional<Facade> chosen,
      BiPredicate<String, PrintWriter> javac) {
    boolean looksLikeMpj = sources.stream().anyMatch(text -> MPJ_CALL.matcher(text).find());
    Facade guess = chosen.orElse(looksLikeMpj ? Facade.MPJ : Facade.OPENMPI);
    Result first = attempt(guess, usersClassPath, javac);
    if (first.succeeded() || chosen.isPresent()) {
      return first;
    }
    Result second = attempt(guess.other(), usersClassPath, javac);
    return second.succeeded() ? second : first;
  }

  private static Result attempt(
      Facade facade, List<Path> usersClassPath, BiPredicate<String, PrintWriter> javac) {
    List<String> entries =
        new ArrayList<>(Installation.resolve(Facade.libraries(Optional.of(facade))));
    usersClassPath.forEach(entry -> entries.add(entry.toString()));
    entries.addAll(Installation.resolve(List.of(ANNOTATIONS)));
    StringWriter messages = new StringWriter();
    boolean succeeded =
        javac.test(String.join(File.pathSeparator, entries), new PrintWriter(messages));
    return new Result(succeeded, messages.toString());
  }

  static LaunchException missing() {
    return LaunchException.failure(
        "the Java in %s has no compiler; set JMPI_JAVA to the java of a JDK"
            .formatted(System.getProperty("java.home")));
  }
}
