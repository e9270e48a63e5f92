package jmpi.launcher.protocol;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where this copy of jmpi, and the Java that runs it, are. */
public final class Installation {
  public static final boolean WINDOWS = File.separatorChar == '\\';
  public static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

  /** What every rank loads, relative to {@link #home}. */
  public static final List<String> CORE = List.of("lib/jmpi-core.jar", "lib/jmpi-collectives.jar");

  /** What jmpirun and its agents load, relative to {@link #home}. */
  public static final String LAUNCHER = "lib/tools/jmpi-launcher.jar";

  /** What a rank's JIT is told, relative to {@link #home}. */
  public static final String HINTS = "lib/compiler-hints.txt";

  /** The variables from which a JVM takes options. */
  public static final List<String> OPTION_VARIABLES =
      List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS");

  private static final int JAVA_VERSION = 25;

  private Installation() {}

  /** The folder that holds {@code bin} and {@code lib}. */
  public static Path home() {
    // A class from the start-up cache names the jar that it was cached from, even after a move.
    String told = System.getProperty("jmpi.home");
    if (told != null) {
      return Path.of(told).toAbsolutePath().normalize();
    }
    try {
      Path jar =
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Objects.requireNonNull(jar.getParent()).resolve("../..").normalize();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Paths relative to {@link #home}, made absolute. */
  public static List<String> resolve(List<String> libraries) {
    Path home = home();
    return libraries.stream().map(library -> home.resolve(library).toString()).toList();
  }

  /** Whether a folder holds a Java that its release file shows to be new enough. */
  public static boolean canRunJmpi(Path javaHome) {
    return versionOf(javaHome).orElse(0) >= JAVA_VERSION;
  }

  /** Whether a command is the java of an installation that is known to be too old. */
  public static boolean isTooOld(Path java) {
    try {
      return versionOf(java.toRealPath().resolve("../..").normalize()).orElse(JAVA_VERSION)
          < JAVA_VERSION;
    } catch (IOException e) {
      return false; // Perhaps only other hosts have it.
    }
  }

  private static OptionalInt versionOf(Path javaHome) {
    try {
      Matcher version =
          Pattern.compile("(?m)^JAVA_VERSION=\"(\\d{1,9})")
              .matcher(Files.readString(javaHome.resolve("release")));
      return version.find()
          ? OptionalInt.of(Integer.parseInt(version.group(1)))
          : OptionalInt.empty();
    } catch (IOException e) {
      return OptionalInt.empty();
    }
  }

  public static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", WINDOWS ? "java.exe" : "java");
  }
}
