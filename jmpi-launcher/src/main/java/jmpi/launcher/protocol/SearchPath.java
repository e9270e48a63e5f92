package jmpi.launcher.protocol;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for commands as a shell does. */
public final class SearchPath {
  private SearchPath() {}

  /** The first command of that name on a value of PATH, for a process in the given folder. */
  public static Optional<File> find(String name, @Nullable String path, File folder) {
    return Stream.ofNullable(path)
        .flatMap(bins -> Stream.of(bins.split(File.pathSeparator, -1)))
        .map(bin -> new File(bin).isAbsolute() ? new File(bin) : new File(folder, bin))
        .flatMap(bin -> Stream.of(new File(bin, name), new File(bin, name + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }
}
