package jmpi.internal.bench.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Csv;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.TextFile;
import jmpi.internal.bench.results.Sheet;

/**
 * What a model is fitted to. The samples are stored and not the fit, so that a better fit can be
 * made of old files.
 *
 * @param cores of each host
 */
record SampleFile(List<Sample> samples, int cores) {
  private static final int FORMAT = 1;
  private static final int MAX_SAMPLES = 5000;
  private static final List<String> COLUMNS =
      List.of("link", "pattern", "ranks", "bytes", "microseconds", "cores");

  static SampleFile read(Path file) {
    List<Sheet.Row> rows = Sheet.read(file, COLUMNS).rows();
    if (rows.isEmpty() || rows.size() > MAX_SAMPLES) {
      throw BenchException.badInput(
          "%s must have from 1 to %d samples, not %d", file, MAX_SAMPLES, rows.size());
    }
    List<Sample> samples = new ArrayList<>();
    for (Sheet.Row row : rows) {
      row.requireFormat(FORMAT);
      samples.add(
          new Sample(
              choice(row, "link", Sample.Link.values()),
              choice(row, "pattern", Sample.Pattern.values()),
              row.whole("ranks", 2),
              row.whole("bytes", 0),
              row.positive("microseconds")));
    }
    return new SampleFile(samples, rows.getFirst().whole("cores", 1));
  }

  private static <T extends Enum<T>> T choice(Sheet.Row row, String column, T[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(row.text(column)))
        .findAny()
        .orElseThrow(
            () ->
                row.problem(
                    column
                        + " must be one of "
                        + Text.lower(Text.list(List.of(choices)))
                        + ", not '"
                        + row.text(column)
                        + "'"));
  }

  void write(Path file) {
    StringBuilder text = new StringBuilder(String.join(",", COLUMNS) + ",format\n");
    for (Sample sample : samples) {
      text.append(
          Csv.line(
              List.of(
                  Text.lower(sample.link().name()),
                  Text.lower(sample.pattern().name()),
                  Integer.toString(sample.ranks()),
                  Long.toString(sample.bytes()),
                  Text.format("%.4f", sample.microseconds()),
                  Integer.toString(cores),
                  Integer.toString(FORMAT))));
    }
    TextFile.write(file, text.toString());
  }
}
