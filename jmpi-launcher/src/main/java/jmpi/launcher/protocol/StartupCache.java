package jmpi.launcher.protocol;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The JVM's ahead-of-time caches for jmpirun and for ranks. A JVM passes over a cache that does not
 * fit, but then starts more slowly than with none, so one is offered only where it will. The
 * scripts in bin/ make the same checks for jmpirun's.
 */
public final class StartupCache {
  /** Options that neither clash with a cache nor ask for a heap beyond compressed pointers. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "|-D(?!java\\.s|jdk\\.m).*|-Xss.*|-Xm[nsx](\\d{1,4}[mM]|[12]?\\d[gG])"
              + "|-XX:[+-]UseOnStackReplacement");

  private static final long MAX_HEAP_MIB = 30L << 10;

  private final Path folder = Installation.home().resolve("lib/cache");

  public Path folder() {
    return folder;
  }

  /** A link to the java that made the caches. */
  public Path maker() {
    return folder.resolve("java");
  }

  public Path ofJmpirun() {
    return folder.resolve("jmpirun.aot");
  }

  public Path ofRanks() {
    return folder.resolve("rank.aot");
  }

  /** The options by which a rank's JVM uses the cache, or none. */
  public List<String> rankOptions(List<String> usersOptions, double shareOfMemory) {
    try {
      boolean fits =
          isFresh()
              && usersOptions.stream().allMatch(option -> HARMLESS.matcher(option).matches())
              && HostMemory.installedMebibytes() * shareOfMemory < MAX_HEAP_MIB;
      return fits ? List.of("-XX:AOTCache=" + ofRanks(), "-Xlog:aot*=off,cds*=off") : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }

  private boolean isFresh() throws IOException {
    long made = ofRanks().toFile().lastModified();
    File runtime = new File(System.getProperty("java.home"), "lib/modules");
    return made > runtime.lastModified()
        && Installation.resolve(Installation.CORE).stream()
            .allMatch(jar -> made > new File(jar).lastModified())
        && Files.isSameFile(maker(), Installation.java());
  }
}
