package jmpi.launcher.program;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A runtime image that jlink made of a program and jmpi. */
public final class LinkedImage {
  private static final Pattern HAS_JMPI = Pattern.compile("(?m)^MODULES=.*[\" ]jmpi[\" ]");

  /** The whole of a script that jlink's --launcher writes, with any options put in since. */
  private static final Pattern LAUNCHER =
      Pattern.compile(
          """
          #!/bin/sh
          JLINK_VM_OPTIONS="?([^"'$`\\\\\\n]*)"?
          DIR=`dirname \\$0`
          \\$DIR/java \\$JLINK_VM_OPTIONS -m (\\S+) "?\\$@"?
          """);

  private static final int LONGEST_LAUNCHER = 4096;

  private LinkedImage() {}

  /** The image that has this command in its bin folder. */
  public static Optional<Path> of(String command) {
    if (!new File(command).isAbsolute()) {
      return Optional.empty();
    }
    Path file = Path.of(command);
    Path image = file.resolve("../..").normalize();
    Path release = image.resolve("release");
    return Files.isRegularFile(image.resolve("lib/modules"))
            && Files.isRegularFile(release)
            && HAS_JMPI.matcher(Words.textOf(release)).find()
        ? Optional.of(image)
        : Optional.empty();
  }

  /** The java command that a launcher script stands for. Any other script is run as it is. */
  static Optional<List<String>> commandOf(Path script) {
    if (of(script.toString()).isEmpty() || script.toFile().length() > LONGEST_LAUNCHER) {
      return Optional.empty();
    }
    Matcher launcher = LAUNCHER.matcher(Words.textOf(script));
    if (!launcher.matches()) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of(script.resolveSibling("java").toString()));
    words.addAll(Words.of(launcher.group(1)));
    words.addAll(List.of("-m", launcher.group(2)));
    return Optional.of(words);
  }
}
