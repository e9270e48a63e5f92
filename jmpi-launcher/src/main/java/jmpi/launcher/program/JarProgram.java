package jmpi.launcher.program;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import jmpi.launcher.spi.LaunchException;

/**
 * What a jar's manifest says. {@code java -jar} would ignore a class path, so the main class is run
 * by name, with the options that the manifest stands for.
 */
record JarProgram(String mainClass, List<String> jvmOptions) {
  /** Empty for a jar with no main class. */
  static Optional<JarProgram> read(Path file) {
    Attributes attributes;
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      attributes = manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      String why =
          Files.exists(file) ? "it is not a jar that can be read" : "there is no such file";
      throw LaunchException.usage("cannot use " + file + ": " + why);
    }
    List<String> options = new ArrayList<>(Words.of(attributes.getValue("Jmpi-Jvm-Options")));
    for (String opened : Words.of(attributes.getValue("Add-Opens"))) {
      options.add("--add-opens=" + opened + "=ALL-UNNAMED");
    }
    for (String exported : Words.of(attributes.getValue("Add-Exports"))) {
      options.add("--add-exports=" + exported + "=ALL-UNNAMED");
    }
    return Optional.ofNullable(attributes.getValue(Attributes.Name.MAIN_CLASS))
        .map(main -> new JarProgram(main.strip(), options));
  }
}
