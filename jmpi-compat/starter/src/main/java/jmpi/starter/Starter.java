package jmpi.starter;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;

/** Hands its arguments to mpjrun, which finds a Java that is new enough for jmpi. */
@SuppressWarnings("RequireExplicitNullMarking") // Java 8 cannot read the annotation.
public final class Starter {
  private Starter() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, URISyntaxException {
    Path jar = Paths.get(Starter.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String script = File.separatorChar == '/' ? "mpjrun" : "mpjrun.bat";
    Path mpjrun = jar.toRealPath().resolveSibling("../bin").resolve(script).normalize();
    ProcessBuilder command = new ProcessBuilder(mpjrun.toString()).inheritIO();
    command.command().addAll(Arrays.asList(arguments));
    // The last resort, for a Java that is in none of the places where mpjrun looks.
    command.environment().putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
    Process job = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(job)));
    System.exit(job.waitFor());
  }

  /** Passes a signal on, and gives the ranks their time to save. */
  private static void end(Process job) {
    job.destroy();
    try {
      job.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
