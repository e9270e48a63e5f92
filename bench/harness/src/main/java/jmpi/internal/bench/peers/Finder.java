package jmpi.internal.bench.peers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.peers.NativeMpi.Family;
import jmpi.internal.text.CommandException;

/** Finds native MPIs: a compiler wrapper and a launcher that stand in one folder. */
final class Finder {
  private static final Pattern VERSION = Pattern.compile("(?:\\) |Version:? +)(\\d[\\w.]*)");

  /** By the launcher's real file, since one installation goes by several names. */
  private final Map<Path, NativeMpi> found = new LinkedHashMap<>();

  private Finder() {}

  /** Those on the search path, then those under the prefixes, each of which must hold one. */
  static List<NativeMpi> find(String searchPath, List<Path> prefixes) throws IOException {
    Finder finder = new Finder();
    for (String folder : searchPath.split(File.pathSeparator, -1)) {
      if (!folder.isEmpty()) {
        finder.search(Path.of(folder));
      }
    }
    for (Path prefix : prefixes) {
      if (!finder.search(prefix.resolve("bin")) && !finder.search(prefix)) {
        throw CommandException.badInput(
            "there is no mpicc beside an mpirun or mpiexec in %s", prefix.resolve("bin"));
      }
    }
    return List.copyOf(finder.found.values());
  }

  private boolean search(Path folder) throws IOException {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return false;
    }
    List<String> suffixes;
    try (Stream<Path> files = Files.list(folder)) {
      // Debian's mpicc.openmpi comes before plain mpicc, which need not match plain mpirun.
      suffixes =
          files
              .map(file -> String.valueOf(file.getFileName()))
              .filter(name -> name.matches("mpicc([.-].+)?"))
              .map(name -> name.substring("mpicc".length()))
              .sorted(Comparator.reverseOrder())
              .toList();
    }
    boolean any = false;
    for (String suffix : suffixes) {
      Path compiler = folder.resolve("mpicc" + suffix).toAbsolutePath();
      Optional<Path> launcher =
          Stream.of("mpirun", "mpiexec")
              .map(name -> compiler.resolveSibling(name + suffix))
              .filter(Files::isExecutable)
              .findFirst();
      if (launcher.isPresent()) {
        found.computeIfAbsent(launcher.get().toRealPath(), _ -> identify(compiler, launcher.get()));
        any = true;
      }
    }
    return any;
  }

  private NativeMpi identify(Path compiler, Path launcher) {
    List<String> lines = new ArrayList<>();
    new Invocation(List.of(launcher.toString(), "--version"), Duration.ofSeconds(30))
        .run(lines::add, lines::add);
    String banner = String.join("\n", lines);
    Matcher number = VERSION.matcher(banner);
    String version = number.find() ? " " + number.group(1) : "";
    Family family =
        banner.contains("Open MPI") || banner.contains("OpenRTE")
            ? Family.OPEN_MPI
            : banner.contains("HYDRA") ? Family.MPICH : Family.OTHER;
    String name =
        switch (family) {
          case OPEN_MPI -> "Open MPI" + version;
          case MPICH -> "MPICH" + version;
          case OTHER -> launcher.toString();
        };
    boolean taken = found.values().stream().anyMatch(other -> other.name().equals(name));
    return new NativeMpi(taken ? name + " (" + launcher + ")" : name, family, compiler, launcher);
  }
}
