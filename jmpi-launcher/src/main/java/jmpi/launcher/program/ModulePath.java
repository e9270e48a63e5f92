package jmpi.launcher.program;

import java.io.File;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jmpi.launcher.spi.LaunchException;

/** A program's own modules. They travel among its JVM options, as one {@code --module-path=}. */
public final class ModulePath {
  public static final String OPTION = "--module-path=";

  /** What ranks on the class path get for ALL-UNNAMED. */
  public static final List<String> FOR_JMPI =
      List.of(
          "--add-modules=jmpi",
          "--enable-native-access=jmpi",
          "--add-exports=java.base/jdk.internal.misc=jmpi");

  private static final Set<String> NAMES = Set.of("-p", "--module-path");

  private final List<Path> entries;
  private final List<ModuleReference> modules;

  private ModulePath(List<Path> entries) {
    this.entries = entries;
    try {
      modules =
          ModuleFinder.of(entries.toArray(Path[]::new)).findAll().stream()
              .sorted(Comparator.comparing(ModuleReference::descriptor))
              .toList();
    } catch (FindException e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
      throw LaunchException.usage("cannot use the module path: " + e.getMessage() + cause);
    }
  }

  /** Takes the module path out of the options of java, and reads it. */
  static Optional<ModulePath> take(List<String> options, WorkingFolder folder) {
    return remove(options).map(text -> new ModulePath(split(text).map(folder::resolve).toList()));
  }

  /** Removes every module path from the options of java or javac, and gives the last. */
  static Optional<String> remove(List<String> options) {
    return JavaCommand.removeOption(options, NAMES, List.of(OPTION));
  }

  /** The entries of the module path among a program's JVM options. */
  public static Stream<String> entriesIn(List<String> options) {
    return remove(new ArrayList<>(options)).stream().flatMap(ModulePath::split);
  }

  private static Stream<String> split(String text) {
    return Stream.of(text.split(File.pathSeparator, -1)).filter(entry -> !entry.isEmpty());
  }

  /** Each module's own jar or folder, which a host can be given a copy of. */
  List<Path> locations() {
    return modules.stream().map(ModulePath::location).toList();
  }

  /** An entry that this machine lacks is kept, since a host or a container may have it. */
  String option() {
    return option(
        Stream.concat(locations().stream(), entries.stream().filter(Files::notExists))
            .map(Path::toString));
  }

  static String option(Stream<String> entries) {
    return OPTION + String.join(File.pathSeparator, entries.toList());
  }

  Optional<ModuleReference> find(String name) {
    return modules.stream().filter(module -> module.descriptor().name().equals(name)).findAny();
  }

  /** The name of the module that has a class's package. */
  Optional<String> moduleOf(String className) {
    String inPackage = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return modules.stream()
        .map(ModuleReference::descriptor)
        .filter(module -> module.packages().contains(inPackage))
        .map(module -> module.name())
        .findFirst();
  }

  private static Path location(ModuleReference module) {
    return Path.of(module.location().orElseThrow());
  }

  @Override
  public String toString() {
    return String.join(File.pathSeparator, entries.stream().map(Path::toString).toList());
  }
}
