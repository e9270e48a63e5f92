package jmpi.launcher;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.program.Facade;
import jmpi.launcher.program.InputFiles;
import jmpi.launcher.program.ModulePath;
import jmpi.launcher.program.ProgramRequest;
import jmpi.launcher.program.WorkingFolder;
import jmpi.launcher.protocol.SearchPath;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that each of a job's programs has for itself. */
final class ProgramOptions {
  /** The most ranks of one program. */
  static final int MAX_RANKS = SizeRules.MOST;

  final @Nullable Integer ranks;
  final @Nullable String classPath;
  final List<String> jvmOptions;
  final List<String> files;
  final List<String> variables;
  final @Nullable String folder;
  final @Nullable String path;
  final @Nullable String api;

  ProgramOptions(Options given) {
    ranks = given.integer(Option.RANKS);
    classPath = given.text(Option.CLASS_PATH);
    jvmOptions = new ArrayList<>(given.all(Option.JVM_OPTION));
    given.all(Option.MODULE_PATH).forEach(modules -> jvmOptions.add(ModulePath.OPTION + modules));
    files = given.all(Option.FILES);
    variables = given.all(Option.VARIABLE);
    folder = given.text(Option.FOLDER);
    path = given.text(Option.PATH);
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
        located(words),
        Optional.ofNullable(classPath != null ? classPath : first.classPath),
        jvmOptions,
        facade(),
        environment(job, terminal),
        WorkingFolder.of(folder),
        InputFiles.named(files, WorkingFolder.of(folder)));
  }

  Map<String, String> environment(JobOptions job, Terminal terminal) {
    List<String> all = new ArrayList<>(job.variables);
    all.addAll(variables);
    return Environment.of(job.exportAll, all, terminal::say);
  }

  /** The words, with the command's full name if --path has it. */
  private List<String> located(List<String> words) {
    if (path == null || new File(words.getFirst()).getParent() != null) {
      return words;
    }
    List<String> located = new ArrayList<>(words);
    SearchPath.find(words.getFirst(), path, new File("").getAbsoluteFile())
        .ifPresent(command -> located.set(0, command.getPath()));
    return located;
  }
}
