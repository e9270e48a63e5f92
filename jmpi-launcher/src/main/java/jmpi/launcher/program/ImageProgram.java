package jmpi.launcher.program;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import jmpi.internal.text.CommandException;
import jmpi.launcher.spi.LaunchException;

/**
 * The PROGRAM of a job in containers. One that jmpirun does not find on its own machine may be in
 * the image, so it travels as the user typed it, and each agent looks for it.
 */
public final class ImageProgram {
  /** In place of the executable; no file has this name. */
  private static final String SOUGHT = "\0";

  private ImageProgram() {}

  /** For jmpirun. */
  public static Program find(ProgramRequest request, Supplier<Path> scratchFolder) {
    try {
      return new ProgramFinder(request, scratchFolder).find(false);
    } catch (CommandException notHere) {
      WorkingFolder folder = request.folder();
      String name = request.words().getFirst();
      if (isSource(request.words())
          || (ClassPath.isJar(name) && Files.exists(folder.resolve(name)))) {
        throw notHere;
      }
      return new Program(
          SOUGHT,
          true,
          request.jvmOptions(),
          request.classPath().stream()
              .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
              .flatMap(entry -> expanded(entry, folder))
              .toList(),
          List.of(name),
          request.words().subList(1, request.words().size()),
          Facade.libraries(request.api()),
          request.api().equals(Optional.of(Facade.MPJ)),
          false,
          request.environment(),
          folder.path().toString(),
          folder.chosen(),
          request.files());
    }
  }

  private static boolean isSource(List<String> words) {
    List<String> names = words.getFirst().equals("java") ? words : words.subList(0, 1);
    return names.stream().anyMatch(name -> name.endsWith(".java"));
  }

  /** This machine's jars must be named, to be mounted; a wildcard that finds none is kept. */
  private static Stream<String> expanded(String entry, WorkingFolder folder) {
    List<Path> found = ClassPath.split(entry, folder);
    return found.isEmpty() ? Stream.of(entry) : found.stream().map(Path::toString);
  }

  /**
   * For an agent: the program itself, unless it has yet to be found.
   *
   * @param copies where this host has those of the user's files that were copied to it
   */
  static Program resolve(Program program, Map<String, String> copies) {
    if (!program.executable().equals(SOUGHT)) {
      return program;
    }
    List<String> classPath =
        program.classPath().stream().map(entry -> copies.getOrDefault(entry, entry)).toList();
    ProgramRequest request =
        new ProgramRequest(
            Stream.concat(program.main().stream(), program.arguments().stream()).toList(),
            Optional.of(String.join(File.pathSeparator, classPath)).filter(path -> !path.isEmpty()),
            program.jvmOptions(),
            Stream.of(Facade.values())
                .filter(api -> program.libraries().containsAll(Facade.libraries(Optional.of(api))))
                .filter(api -> (api == Facade.MPJ) == program.mpjArguments())
                .findFirst(),
            program.environment(),
            new WorkingFolder(Path.of(program.folder()), program.folderRequired()),
            program.files());
    try {
      return new ProgramFinder(request, ImageProgram::noScratch).find(false);
    } catch (CommandException e) {
      throw LaunchException.usage("in the container, " + e.getMessage());
    }
  }

  private static Path noScratch() {
    throw LaunchException.usage("a source file cannot be compiled");
  }
}
