package jmpi.launcher.staging;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import jmpi.launcher.protocol.Installation;

/** Files that are copied as they are, and keep their places relative to each other. */
final class FileSet extends StagedFiles {
  private final Path root;
  private final List<Path> files;

  private FileSet(Path origin, Path root, NavigableSet<Path> files) {
    super(origin);
    this.root = root;
    this.files = List.copyOf(files);
  }

  /** What an agent and its ranks use of jmpi's own folder. */
  static FileSet ofJmpi(Path home) throws IOException {
    NavigableSet<Path> used = new TreeSet<>();
    used.add(home.resolve(Installation.LAUNCHER));
    used.add(home.resolve(Installation.HINTS));
    for (String folder : List.of("lib", "lib/apps", "lib/compat")) {
      if (Files.isDirectory(home.resolve(folder))) {
        try (Stream<Path> files = Files.list(home.resolve(folder))) {
          files.filter(file -> file.toString().endsWith(".jar")).forEach(used::add);
        }
      }
    }
    return new FileSet(home, home, used);
  }

  /** A file of the user's, with all that the Class-Path of its manifest leads to. */
  static FileSet ofUserFile(Path file) throws IOException {
    NavigableSet<Path> files = new TreeSet<>();
    addWithClassPath(file.normalize(), files);
    Path root = file.normalize();
    do {
      root = root.resolve("..").normalize();
    } while (!files.getFirst().startsWith(root) || !files.getLast().startsWith(root));
    return new FileSet(file, root, files);
  }

  private static void addWithClassPath(Path path, NavigableSet<Path> files) throws IOException {
    if (Files.isDirectory(path)) {
      ClassFolder.contents(path).stream().filter(Files::isRegularFile).forEach(files::add);
    } else if (Files.exists(path) && files.add(path)) {
      for (Path listed : classPath(path)) {
        addWithClassPath(listed, files);
      }
    }
  }

  /** Only relative entries: an absolute one names the same path on the host, copy or not. */
  private static List<Path> classPath(Path file) {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      String list =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return Stream.of(list == null ? new String[0] : list.strip().split(" +", -1))
          .filter(entry -> !entry.isEmpty() && !entry.startsWith("/") && !entry.contains(":"))
          .map(entry -> file.resolveSibling(URI.create(entry).getPath()).normalize())
          .toList();
    } catch (IOException | IllegalArgumentException noJar) {
      return List.of();
    }
  }

  @Override
  List<Path> witnesses() {
    return files;
  }

  @Override
  List<Piece> pack() throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (Path file : files) {
      pieces.add(Piece.of(root, file));
    }
    return pieces;
  }

  @Override
  String entry() {
    return origin().equals(root) ? "" : "/" + Piece.nameOf(root, origin().normalize());
  }
}
