package jmpi.launcher.scheduler;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a scheduler's commands, which batch jobs often lack on their path. */
final class Tools {
  private Tools() {}

  static Optional<String> find(String name, Map<String, String> environment, String... elsewhere) {
    return Stream.concat(
            Stream.of(environment.getOrDefault("PATH", "").split(":", -1)), Stream.of(elsewhere))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst();
  }
}
