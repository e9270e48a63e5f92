package jmpi.tests.diagnosis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import jmpi.tests.Product;

/** The source of a test's program, whose lines a report must name. */
record Source(Path file) {
  static Source of(Class<?> program) {
    return new Source(
        Product.root()
            .resolve("tests/src/test/java/" + program.getName().replace('.', '/') + ".java"));
  }

  static Source ofResource(String name) {
    return new Source(Product.testClasses().resolve("diagnosis").resolve(name));
  }

  /** A report's text with each source line replaced by the comment on it, as in "at [ring]". */
  String label(String report) {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Pattern.compile("[\\w.$]+\\(" + file.getFileName() + ":(\\d+)\\)")
        .matcher(report)
        .replaceAll(
            place -> {
              String line = lines.get(Integer.parseInt(place.group(1)) - 1);
              return "["
                  + (line.contains("// ") ? line.substring(line.indexOf("// ") + 3) : "?")
                  + "]";
            });
  }
}
