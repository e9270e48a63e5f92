package jmpi.launcher.program;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import jmpi.launcher.protocol.Installation;

/** A program as one host runs it: with that host's paths for its modules, image and input files. */
public final class HostProgram {
  private HostProgram() {}

  /**
   * For an agent.
   *
   * @param copies where this host has those of the user's files that were copied to it
   */
  public static Program of(Program planned, Map<String, String> copies, String jobId) {
    Program program = ImageProgram.resolve(planned, copies);
    if (copies.isEmpty() && ModulePath.entriesIn(program.jvmOptions()).findAny().isEmpty()) {
      return program;
    }
    InputFiles inputs = InputFiles.place(program, copies, jobId);
    return new Program(
        inCopiedImage(program.executable(), copies)
            .orElseGet(() -> inputs.renamed(program.executable())),
        program.java(),
        jvmOptions(program, copies).stream().map(inputs::renamed).toList(),
        program.classPath(),
        program.main(),
        program.arguments().stream().map(inputs::renamed).toList(),
        program.libraries(),
        program.mpjArguments(),
        program.sharesClasses(),
        program.environment(),
        inputs.workingFolder().toString(),
        program.folderRequired(),
        program.files());
  }

  private static Optional<String> inCopiedImage(String executable, Map<String, String> copies) {
    Path file = Path.of(executable);
    Path image = file.resolve("../..").normalize();
    return Optional.ofNullable(copies.get(image.toString()))
        .map(copy -> Path.of(copy).resolve(image.relativize(file)).toString());
  }

  /** jmpi goes in front of the program's modules, as it does on the class path. */
  private static List<String> jvmOptions(Program program, Map<String, String> copies) {
    List<String> options = new ArrayList<>(program.jvmOptions());
    Stream<String> own =
        ModulePath.entriesIn(options).map(entry -> copies.getOrDefault(entry, entry));
    if (ModulePath.remove(options).isPresent()) {
      options.add(
          ModulePath.option(
              Stream.concat(Installation.resolve(program.libraries()).stream(), own)));
    }
    return options;
  }
}
