package jmpi.launcher.program;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.control.Program;
import jmpi.launcher.spi.LaunchException;

/**
 * The files of {@code --files} on a host that had to be sent them. They are copied from the host's
 * cache to a new folder, so a job can neither replace a file of the host's nor read another job's,
 * and a rank that changes one does not spoil the cache.
 */
public final class InputFiles {
  private static final String OUTSIDE = ".jmpi-files";

  /** All the ranks that an agent starts with the same files share one folder. */
  private static final Map<List<Object>, InputFiles> PLACED = new HashMap<>();

  private final Path original;
  private final Map<Path, Path> places = new HashMap<>();

  /** What was made, the newest first, with its time then; a folder's is 0. */
  private final Deque<Map.Entry<File, Long>> made = new ArrayDeque<>();

  private Path workingFolder;

  private InputFiles(Path original) {
    this.original = original;
    workingFolder = original;
  }

  /** For jmpirun: the absolute paths that lists like {@code a,b} name, none inside another. */
  public static List<String> named(List<String> lists, WorkingFolder folder) {
    List<Path> paths = new ArrayList<>();
    for (String list : lists) {
      // A name may have a comma of its own.
      boolean whole = Files.exists(folder.resolve(list));
      for (String name : whole ? new String[] {list} : list.split(",", -1)) {
        Path path = folder.resolve(name);
        if (name.isEmpty()) {
          throw LaunchException.usage("--files has an empty name in '" + list + "'");
        } else if (!Files.exists(path)) {
          throw LaunchException.usage("--files: there is no " + path);
        } else if (!Files.isReadable(path)
            || !(Files.isRegularFile(path) || Files.isDirectory(path))) {
          throw LaunchException.usage("--files: " + path + " is no readable file or folder");
        }
        paths.add(path);
      }
    }
    return paths.stream()
        .distinct()
        .filter(path -> paths.stream().noneMatch(out -> !out.equals(path) && path.startsWith(out)))
        .map(Path::toString)
        .toList();
  }

  static synchronized InputFiles place(Program program, Map<String, String> copies, String jobId) {
    return PLACED.computeIfAbsent(
        List.of(program.folder(), program.files()),
        _ -> {
          InputFiles inputs = new InputFiles(Path.of(program.folder()));
          if (program.files().stream().anyMatch(copies::containsKey)) {
            inputs.fill(program.files(), copies, jobId);
          }
          return inputs;
        });
  }

  private synchronized void fill(List<String> files, Map<String, String> copies, String jobId) {
    Path parent = Files.isDirectory(original) ? original : Path.of("").toAbsolutePath();
    Runtime.getRuntime().addShutdownHook(new Thread(this::removeUnchanged));
    try {
      Path folder = Files.createTempDirectory(parent, "jmpi-" + jobId + "-");
      made.push(Map.entry(folder.toFile(), 0L));
      boolean moves =
          files.stream()
              .anyMatch(file -> copies.containsKey(file) && Path.of(file).startsWith(original));
      workingFolder = moves ? folder : original;
      for (String name : files) {
        Path file = Path.of(name);
        boolean inside = file.startsWith(original);
        Path place =
            inside
                ? folder.resolve(original.relativize(file))
                : folder.resolve(OUTSIDE).resolve(file.subpath(0, file.getNameCount()));
        String copy = copies.get(name);
        if (copy != null) {
          copy(Path.of(copy), place);
          if (original.startsWith(file)) {
            workingFolder = place.resolve(file.relativize(original));
            makeFolder(workingFolder);
          }
        } else if (inside && moves) {
          link(file, place);
        }
        places.put(file, copy != null ? place : file);
      }
    } catch (IOException e) {
      throw LaunchException.failure("cannot put the files of --files in " + parent + ": " + e);
    }
  }

  private void copy(Path source, Path place) throws IOException {
    try (Stream<Path> tree = Files.walk(source)) {
      for (Path each : tree.toList()) {
        Path target = place.resolve(source.relativize(each));
        if (Files.isDirectory(each)) {
          makeFolder(target);
        } else {
          makeFolder(target.resolve("..").normalize());
          // With the old time, a change in the job's first moments shows too.
          Files.copy(each, target, StandardCopyOption.COPY_ATTRIBUTES);
          made.push(Map.entry(target.toFile(), target.toFile().lastModified()));
        }
      }
    }
  }

  /** For what the host sees itself, which may be large, or a link to a shared folder. */
  private void link(Path file, Path place) throws IOException {
    makeFolder(place.resolve("..").normalize());
    File link = Files.createSymbolicLink(place, file).toFile();
    made.push(Map.entry(link, link.lastModified()));
  }

  private void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(folder.resolve("..").normalize());
      made.push(Map.entry(Files.createDirectory(folder).toFile(), 0L));
    }
  }

  /** What ranks wrote or changed stays, and so do the folders that hold it. */
  private synchronized void removeUnchanged() {
    for (Map.Entry<File, Long> entry : made) {
      if (entry.getKey().isDirectory() || entry.getKey().lastModified() == entry.getValue()) {
        var _ = entry.getKey().delete();
      }
    }
  }

  /** The working folder's stand-in, if a copy belongs in it or holds it, and otherwise itself. */
  Path workingFolder() {
    return workingFolder;
  }

  /** A word like PATH or {@code --option=PATH}, with a path that would miss its file replaced. */
  String renamed(String word) {
    int start = word.startsWith("-") ? word.indexOf('=') + 1 : 0;
    try {
      Path typed = Path.of(word.substring(start));
      if (typed.isAbsolute() || typed.normalize().startsWith("..")) {
        Path file = original.resolve(typed).normalize();
        for (Map.Entry<Path, Path> place : places.entrySet()) {
          if (file.startsWith(place.getKey())) {
            return word.substring(0, start)
                + place.getValue().resolve(place.getKey().relativize(file))
                + (word.endsWith("/") ? "/" : "");
          }
        }
      }
      return word;
    } catch (InvalidPathException noPath) {
      return word;
    }
  }
}
