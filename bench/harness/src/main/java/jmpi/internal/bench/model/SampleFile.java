package jmpi.internal.bench.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.bench.results.Sheet;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.report.Csv;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * What a model is fitted to. The samples are stored and not the fit, so that a better fit can be
 * made of old files.
 *
 * @param cores of each host
 * @param jmpirun the user's options, with which the samples were taken
 */
record SampleFile(List<Sample> samples, List<WorkCost> work, int cores, String jmpirun) {
  private static final int FORMAT = 2;
  private static final int MAX_ROWS = 10_000;
  private static final String WORK = "work";
  private static final List<String> COLUMNS =
      List.of("link", "pattern", "ranks", "bytes", "microseconds", "cores");

  static SampleFile read(Path file) {
    List<Sheet.Row> rows = Sheet.read(file, COLUMNS).rows();
    if (rows.isEmpty() || rows.size() > MAX_ROWS) {
      throw CommandException.badInput(
          "%s must have from 1 to %d samples, not %d", file, MAX_ROWS, rows.size());
    }
    List<Sample> samples = new ArrayList<>();
    List<WorkCost> work = new ArrayList<>();
    for (Sheet.Row row : rows) {
      row.requireFormat(FORMAT);
      if (Text.key(row.text("link")).equals(WORK)) {
        work.add(workCost(row));
      } else {
        samples.add(
            new Sample(
                choice(row, "link", Sample.Link.values()),
                choice(row, "pattern", Sample.Pattern.values()),
                row.whole("ranks", 2),
                row.whole("bytes", 0),
                row.positive("microseconds")));
      }
    }
    Sheet.Row first = rows.getFirst();
    return new SampleFile(samples, work, first.whole("cores", 1), first.text("jmpirun"));
  }

  private static WorkCost workCost(Sheet.Row row) {
    double microseconds = row.number("microseconds");
    if (microseconds < 0) {
      throw row.problem("microseconds must be 0 or more, not " + row.text("microseconds"));
    }
    return new WorkCost(
        row.required("program"),
        TomlSection.canonical(row.required("pattern")),
        row.whole("ranks", 1),
        microseconds * 1e-6);
  }

  private static <T extends Enum<T>> T choice(Sheet.Row row, String column, T[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(Text.key(row.text(column))))
        .findAny()
        .orElseThrow(
            () ->
                row.problem(
                    Text.format(
                        "%s must be one of %s, not '%s'",
                        column, Text.lower(Text.list(List.of(choices))), row.text(column))));
  }

  /** This file with newer costs in place of those of the same program and ranks on a host. */
  SampleFile with(List<WorkCost> newer) {
    List<WorkCost> all = new ArrayList<>(work);
    for (WorkCost cost : newer) {
      all.removeIf(old -> old.isOf(cost.program()) && old.ranksPerHost() == cost.ranksPerHost());
    }
    all.addAll(newer);
    return new SampleFile(samples, all, cores, jmpirun);
  }

  void write(Path file) {
    StringBuilder text = new StringBuilder(String.join(",", COLUMNS) + ",format,program,jmpirun\n");
    for (Sample sample : samples) {
      String link = Text.lower(sample.link().name());
      String bytes = Long.toString(sample.bytes());
      text.append(
          line(link, sample.pattern().label(), sample.ranks(), bytes, sample.microseconds(), ""));
    }
    for (WorkCost cost : work) {
      text.append(
          line(WORK, cost.kind(), cost.ranksPerHost(), "", cost.seconds() * 1e6, cost.program()));
    }
    BenchFiles.write(file, text.toString());
  }

  private String line(
      String link, String pattern, int ranks, String bytes, double microseconds, String program) {
    return Csv.line(
        Stream.of(
                link,
                pattern,
                ranks,
                bytes,
                Text.figure(microseconds),
                cores,
                FORMAT,
                program,
                jmpirun)
            .map(String::valueOf)
            .toList());
  }
}
