package jmpi.launcher.program;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.spi.LaunchException;

/** The bundled program that is built and installed apart, since its native libraries are large. */
final class Training {
  static final String NAME = "train";

  private static final String JAR = "lib/train/train.jar";

  private Training() {}

  /** Its jar, which a checkout builds first if need be. */
  static Path jar() {
    Path home = Installation.home();
    Path checkout = home.resolve("../../..").normalize();
    Path script = checkout.resolve("scripts/build-train");
    Path jar = home.resolve(JAR);
    if (home.endsWith("dist/target/jmpi") && Files.isRegularFile(script)) {
      jar = checkout.resolve("miniapps/train/target").resolve(JAR);
      if (!Installation.WINDOWS && System.getenv().getOrDefault("JMPI_NO_BUILD", "").isEmpty()) {
        build(script);
      }
    }
    if (!Files.isRegularFile(jar)) {
      throw LaunchException.usage(
          "train is not installed: there is no %s; docs/training.md says how to get it"
              .formatted(jar));
    }
    return jar;
  }

  private static void build(Path script) {
    ProcessBuilder builder = new ProcessBuilder(script.toString());
    builder.environment().put("JMPI_JAVA", Installation.java().toString());
    try {
      if (builder.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
        throw LaunchException.failure("the build of train failed");
      }
    } catch (IOException e) {
      throw LaunchException.failure("cannot build train: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LaunchException.failure("the build of train was interrupted");
    }
  }
}
