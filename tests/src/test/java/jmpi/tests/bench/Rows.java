package jmpi.tests.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Reads what jmpibench wrote. */
public final class Rows {
  private Rows() {}

  /** For each row, the named cells with spaces between them. */
  static List<String> of(String csv, String... columns) {
    try (CSVParser parser = CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return parser.stream()
          .map(row -> Arrays.stream(columns).map(row::get).collect(Collectors.joining(" ")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> of(Path file, String... columns) throws IOException {
    return of(Files.readString(file), columns);
  }
}
