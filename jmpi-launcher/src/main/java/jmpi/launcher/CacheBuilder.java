package jmpi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.CacheTrainingRun;
import jmpi.launcher.job.Agents;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.protocol.StartupCache;
import jmpi.launcher.protocol.StartupCache.Reach;
import jmpi.launcher.serve.LoopbackServer;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.LaunchException;

/**
 * {@code --build-cache}: runs two small jobs whose JVMs record what they load. One stays on this
 * host, and the other logs in by SSH and uses TCP.
 */
final class CacheBuilder {
  /** Enough for an emulated processor. */
  private static final int TIMEOUT_SECONDS = 1800;

  private final StartupCache cache = new StartupCache();

  private CacheBuilder() {}

  static void build() throws InterruptedException {
    CacheBuilder builder = new CacheBuilder();
    try {
      builder.markJars();
      builder.record(Reach.ONE_HOST, List.of(), List.of("-np", "1"));
      Files.createSymbolicLink(builder.cache.maker(), Installation.java());
    } catch (IOException e) {
      throw LaunchException.failure(
          "cannot build the cache in " + builder.cache.folder() + ": " + e);
    }
    try (LoopbackServer server = new LoopbackServer()) {
      builder.recordOverSsh(server.configuration());
    } catch (IOException | GeneralSecurityException e) {
      System.err.println("jmpirun: the cache will serve jobs on one host only: " + e.getMessage());
    }
  }

  /** Without the link to its maker, no cache is used while the old ones go. */
  private void markJars() throws IOException {
    Files.createDirectories(cache.folder());
    Files.deleteIfExists(cache.maker());
    Files.deleteIfExists(cache.ofJmpirun(Reach.NETWORK));
    Files.deleteIfExists(cache.ofRanks(Reach.NETWORK));
    Files.deleteIfExists(cache.ofAgents());
    for (String name :
        Stream.concat(Installation.CORE.stream(), Stream.of(Installation.LAUNCHER)).toList()) {
      Path jar = Installation.home().resolve(name);
      Files.deleteIfExists(cache.markOf(jar));
      Files.createLink(cache.markOf(jar), jar);
    }
  }

  /**
   * The ranks alternate between a host that is logged in to and this one. So the last rank calls a
   * peer, is called by another, and shares memory with a third.
   */
  private void recordOverSsh(Path configuration) throws IOException, InterruptedException {
    Path forAgents = unfinished(cache.ofAgents());
    List<String> properties =
        List.of(
            "-D" + AgentCommand.OPTIONS_PROPERTY + "=" + String.join("\n", recordInto(forAgents)),
            "-D" + Agents.HANG_UP_PROPERTY + "=" + TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS));
    List<String> options = new ArrayList<>(List.of("-np", "3", "--map-by", "node"));
    // No interface has the first address, so it is looked up and logged in to like any other.
    Path hostfile =
        Files.writeString(
            configuration.resolveSibling("hosts"), "127.0.0.2 slots=2\nlocalhost slots=1\n");
    options.addAll(List.of("--hostfile", hostfile.toString(), "--if-include", "127.0.0.1/32"));
    options.addAll(List.of("--ssh-config", configuration.toString()));
    options.addAll(List.of("--host-timeout", Integer.toString(TIMEOUT_SECONDS)));
    try {
      record(Reach.NETWORK, properties, options);
      Files.move(forAgents, cache.ofAgents(), ATOMIC_MOVE);
    } finally {
      forAgents.toFile().delete();
    }
  }

  private void record(Reach reach, List<String> properties, List<String> options)
      throws IOException, InterruptedException {
    Path forJmpirun = unfinished(cache.ofJmpirun(reach));
    Path forRanks = unfinished(cache.ofRanks(reach));
    try {
      run(command(forJmpirun, forRanks, properties, options));
      Files.move(forJmpirun, cache.ofJmpirun(reach), ATOMIC_MOVE);
      Files.move(forRanks, cache.ofRanks(reach), ATOMIC_MOVE);
    } finally {
      forJmpirun.toFile().delete();
      forRanks.toFile().delete();
    }
  }

  /** A cache has another name until it is whole, since jobs may be starting meanwhile. */
  private static Path unfinished(Path cache) {
    return Path.of(cache + "." + ProcessHandle.current().pid());
  }

  /** A job with these options, and one more rank that records. */
  private static List<String> command(
      Path forJmpirun, Path forRanks, List<String> properties, List<String> options) {
    Path home = Installation.home();
    // A jar and a folder, since a class path may have either.
    String classPath =
        home.resolve(Installation.CORE.getFirst()) + File.pathSeparator + home.resolve("bin");
    List<String> words = new ArrayList<>(List.of(Installation.java().toString()));
    words.add("--enable-native-access=ALL-UNNAMED");
    words.addAll(properties);
    words.addAll(recordInto(forJmpirun));
    words.addAll(List.of("-cp", home.resolve(Installation.LAUNCHER).toString()));
    words.addAll(List.of(Jmpirun.class.getName(), "--timeout", Integer.toString(TIMEOUT_SECONDS)));
    words.addAll(List.of("-cp", classPath));
    words.addAll(options);
    words.addAll(List.of("--mca", "pml", "ob1")); // For the classes that read such options.
    words.addAll(List.of(CacheTrainingRun.class.getName(), ":", "-np", "1", "-host", "localhost"));
    words.addAll(List.of("-cp", home.resolve(Installation.CORE.getFirst()).toString()));
    recordInto(forRanks).forEach(option -> words.add("-J" + option));
    words.add(CacheTrainingRun.class.getName());
    return words;
  }

  private static void run(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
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
    options.add("-XX:TieredStopAtLevel=1");
    // A rank's share of a large machine would turn off compressed pointers, which its users have.
    options.add("-Xmx256m");
    return options;
  }
}
