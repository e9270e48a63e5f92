package jmpi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.CacheTrainingRun;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.protocol.StartupCache;
import jmpi.launcher.spi.LaunchException;

/** {@code --build-cache}: runs a small job whose JVMs record what they load. */
final class CacheBuilder {
  private static final String LAUNCHER = "lib/tools/jmpi-launcher.jar";

  private CacheBuilder() {}

  static void build() throws InterruptedException {
    StartupCache cache = new StartupCache();
    // Under other names until they are whole, since jobs may be starting meanwhile.
    String suffix = "." + ProcessHandle.current().pid();
    Path forJmpirun = Path.of(cache.ofJmpirun() + suffix);
    Path forRanks = Path.of(cache.ofRanks() + suffix);
    try {
      Files.createDirectories(cache.folder());
      Files.deleteIfExists(cache.maker());
      for (String name : Stream.concat(Installation.CORE.stream(), Stream.of(LAUNCHER)).toList()) {
        Path jar = Installation.home().resolve(name);
        Files.deleteIfExists(cache.markOf(jar));
        Files.createLink(cache.markOf(jar), jar);
      }
      rehearse(forJmpirun, forRanks);
      Files.move(forJmpirun, cache.ofJmpirun(), ATOMIC_MOVE);
      Files.move(forRanks, cache.ofRanks(), ATOMIC_MOVE);
      Files.createSymbolicLink(cache.maker(), Installation.java());
    } catch (IOException e) {
      forJmpirun.toFile().delete();
      forRanks.toFile().delete();
      throw LaunchException.failure("cannot build the cache in " + cache.folder() + ": " + e);
    }
  }

  private static void rehearse(Path forJmpirun, Path forRanks)
      throws IOException, InterruptedException {
    Path home = Installation.home();
    String core = home.resolve(Installation.CORE.getFirst()).toString();
    List<String> words = new ArrayList<>(List.of(Installation.java().toString()));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
    words.addAll(recordInto(forJmpirun));
    words.addAll(List.of("-cp", home.resolve(LAUNCHER).toString()));
    // Long, since an image for another processor is built under emulation.
    words.addAll(List.of(Jmpirun.class.getName(), "-np", "1", "-cp", core, "--timeout", "1800"));
    words.addAll(List.of("--mca", "pml", "ob1")); // For the classes that read such options.
    words.addAll(List.of(CacheTrainingRun.class.getName(), ":", "-np", "1"));
    recordInto(forRanks).forEach(option -> words.add("-J" + option));
    words.add(CacheTrainingRun.class.getName());

    ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
    // No setting, JVM option or scheduler of the caller's may shape the cache.
    builder.environment().keySet().retainAll(List.of("PATH", "LANG", "LC_ALL", "LC_CTYPE"));
    Process job = builder.start();
    job.getOutputStream().close();
    String output = new String(job.getInputStream().readAllBytes(), UTF_8);
    if (job.waitFor() != 0) {
      throw new IOException("its trial job failed:\n" + output.strip());
    }
  }

  /** Classes only, since profiles would suit one program. */
  private static List<String> recordInto(Path file) {
    List<String> options = new ArrayList<>(StartupCache.WITHOUT_MACHINE_CODE);
    options.addAll(List.of("-XX:AOTCacheOutput=" + file, "-XX:-AOTRecordTraining"));
    // A rank's share of a large machine would turn off compressed pointers, which its users have.
    options.add("-Xmx256m");
    return options;
  }
}
