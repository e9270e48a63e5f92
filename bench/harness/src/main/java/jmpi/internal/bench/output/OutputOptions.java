package jmpi.internal.bench.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.bench.results.ResultsReader;
import jmpi.internal.bench.results.Sheet;
import jmpi.internal.report.Document;
import jmpi.internal.report.Format;
import jmpi.internal.report.Plot;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that say how and where a command writes its document. */
public final class OutputOptions {
  /** What marks the file of a cost model. */
  private static final List<String> SAMPLE_COLUMNS = List.of("link", "pattern", "microseconds");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "terminal, csv, markdown, json, latex or html (default: by the extension of --out, or"
              + " terminal).")
  @Nullable Format format;

  private @Nullable Path out;

  /** Refuses at once, and not only when a long measurement has ended. */
  @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
  void writeTo(Path file) {
    out = requireNoMeasurements(file);
  }

  @Option(
      names = "--plots",
      paramLabel = "FOLDER",
      description = "Also write each plot there as an SVG file.")
  @Nullable Path plots;

  /** Refuses to write over one of the files that the document is made from. */
  public void protect(List<Path> inputs) {
    for (Path input : inputs) {
      try {
        if (out != null && Files.exists(out) && Files.isSameFile(out, input)) {
          throw CommandException.badInput("--out %s would overwrite an input", out);
        }
      } catch (IOException e) {
        throw CommandException.cannot("read " + input, e);
      }
    }
  }

  private static Path requireNoMeasurements(Path file) {
    if (Files.isRegularFile(file)
        && (ResultsReader.isResults(file) || Sheet.hasColumns(file, SAMPLE_COLUMNS))) {
      throw CommandException.badInput("%s holds measurements, which --out never overwrites", file);
    }
    return file;
  }

  /** Writes the document. CSV has no place for warnings, so they go to standard error. */
  public void write(Document document, CommandLine command) {
    Format chosen =
        Optional.ofNullable(format)
            .or(() -> Optional.ofNullable(out).flatMap(file -> Format.ofFileName(file.toString())))
            .orElse(Format.TERMINAL);
    String text = chosen.render(document);
    if (out == null) {
      command.getOut().print(text);
      command.getOut().flush();
    } else {
      BenchFiles.write(requireNoMeasurements(out), text);
    }
    if (chosen == Format.CSV) {
      document.allWarnings().forEach(command.getErr()::println);
    }
    if (plots != null) {
      writePlots(document, plots, command);
    }
  }

  private static void writePlots(Document document, Path folder, CommandLine command) {
    Map<String, Integer> taken = new HashMap<>();
    for (Document.Section section : document.sections()) {
      for (Plot plot : section.plots()) {
        String stem = Text.fileStem(plot.name());
        int copy = taken.merge(stem, 1, Integer::sum);
        String name = copy == 1 ? stem : stem + "_" + copy;
        BenchFiles.write(folder.resolve(name + ".svg"), plot.toSvg(name));
      }
    }
    if (taken.isEmpty()) {
      command.getErr().println("These results have no plots.");
    }
  }
}
