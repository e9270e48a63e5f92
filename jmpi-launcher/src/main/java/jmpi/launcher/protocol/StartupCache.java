package jmpi.launcher.protocol;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The JVM's ahead-of-time caches for jmpirun, agents and ranks. A JVM does not notice that a jar
 * has changed, and starts more slowly than usual with a cache that it refuses. So one is offered
 * only where it fits. The scripts in bin/ make the same checks for jmpirun, and agent.sh for
 * agents.
 */
public final class StartupCache {
  /** A JVM would explain at length why it passes over a cache. */
  public static final String QUIET = "-Xlog:aot*=off,cds*=off";

  /** For making a cache: machine code would suit one kind of CPU, and hosts may share the file. */
  public static final List<String> WITHOUT_MACHINE_CODE =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", "-XX:-AOTStubCaching");

  /** Options that neither clash with a cache nor ask for a heap beyond compressed pointers. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "|-D(?!java\\.s|jdk\\.m).*|-Xss.*|-Xm[nsx](\\d{1,4}[mM]|[12]?\\d[gG])"
              + "|-XX:[+-]UseOnStackReplacement|-XX:CompileCommand=.*");

  /** A cache suits these too, if it was recorded with the same. */
  private static final Pattern OF_MODULES = Pattern.compile("--add-(modules|exports|opens)=.*");

  private static final long MAX_HEAP_MIB = 30L << 10;

  /**
   * Which jobs a cache is for. A JVM loads every class of its cache as it starts, so jobs on one
   * host have caches without SSH and TCP.
   */
  public enum Reach {
    ONE_HOST,
    NETWORK
  }

  private final Path folder = Installation.home().resolve("lib/cache");

  public Path folder() {
    return folder;
  }

  /** A link to the java that made the caches. */
  public Path maker() {
    return folder.resolve("java");
  }

  /**
   * The hard link that marks one of the installation's jars as the one in the caches. Its date
   * would not, since unpacking a newer release gives it the date of that release's build.
   */
  public Path markOf(Path jar) {
    return folder.resolve(jar.getFileName() + ".cached");
  }

  public Path ofJmpirun(Reach reach) {
    return folder.resolve(reach == Reach.NETWORK ? "jmpirun-network.aot" : "jmpirun.aot");
  }

  public Path ofRanks(Reach reach) {
    return folder.resolve(reach == Reach.NETWORK ? "rank-network.aot" : "rank.aot");
  }

  public Path ofAgents() {
    return folder.resolve("agent.aot");
  }

  /** The options by which a rank's JVM uses the cache, or none. */
  public List<String> rankOptions(List<String> usersOptions, double shareOfMemory, Reach reach) {
    Path cache = ofRanks(ofRanks(reach).toFile().exists() ? reach : Reach.ONE_HOST);
    try {
      boolean fits =
          usersOptions.stream().allMatch(option -> HARMLESS.matcher(option).matches())
              && HostMemory.usableMebibytes() * shareOfMemory < MAX_HEAP_MIB
              && isFresh(cache);
      if (!fits) {
        return List.of();
      }
      List<String> options = new ArrayList<>(using(cache));
      options.add("-XX:-AOTReplayTraining"); // It holds no profiles to look through.
      return options;
    } catch (IOException e) {
      return List.of();
    }
  }

  /** The options by which a JVM uses a cache. */
  public static List<String> using(Path cache) {
    // At the address that it was made for, a cache is mapped as it is and shared among JVMs.
    return List.of(
        "-XX:AOTCache=" + cache,
        QUIET,
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:ArchiveRelocationMode=0");
  }

  /** Whether a JVM with these options can record a cache of its own, and use it. */
  public static boolean canRecord(List<String> usersOptions) {
    return usersOptions.stream()
        .allMatch(
            option -> HARMLESS.matcher(option).matches() || OF_MODULES.matcher(option).matches());
  }

  private boolean isFresh(Path cache) throws IOException {
    long made = cache.toFile().lastModified();
    for (String name : Installation.CORE) {
      Path jar = Installation.home().resolve(name);
      if (made <= jar.toFile().lastModified() || !Files.isSameFile(markOf(jar), jar)) {
        return false;
      }
    }
    File runtime = new File(System.getProperty("java.home"), "lib/modules");
    return made > runtime.lastModified() && Files.isSameFile(maker(), Installation.java());
  }
}
