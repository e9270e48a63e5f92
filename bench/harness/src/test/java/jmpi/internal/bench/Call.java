package jmpi.internal.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** One call of jmpibench in this JVM, and what came of it. */
public record Call(int status, String out, String err) {
  public static final String HEADER = "app,environment,mode,ranks,repetition,seconds\n";
  public static final Path STUDY = Path.of("src/test/resources/study");

  public static final Path FORMAT_1 = Path.of("src/test/resources/format-1");
  public static final Path FORMAT_2 = Path.of("src/test/resources/format-2");

  public static Call jmpibench(Object... arguments) {
    System.setProperty("java.awt.headless", "true");
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = RootCommand.execute(new PrintWriter(out), new PrintWriter(err), words);
    return new Call(status, out.toString(), err.toString());
  }

  public static Path file(Path folder, String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Map<String, String>> rows(String csv) {
    try (CSVParser parser = CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return parser.stream().map(CSVRecord::toMap).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Map<String, String>> rows() {
    return rows(out);
  }

  public List<String> column(String name) {
    return rows().stream().map(row -> row.get(name)).toList();
  }
}
