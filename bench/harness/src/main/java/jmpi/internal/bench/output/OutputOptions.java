package jmpi.internal.bench.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.TextFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that say how and where a command writes its document. */
public final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "terminal, csv, markdown, json, latex or html (default: by the extension of --out, or"
              + " terminal).")
  @Nullable Format format;

  @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
  @Nullable Path out;

  @Option(
      names = "--plots",
      paramLabel = "FOLDER",
      description = "Also write each plot there as an SVG file.")
  @Nullable Path plots;

  /** Refuses to write over one of the files that the document is made from. */
  public void protect(List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      if (out != null && Files.exists(out) && Files.exists(input) && Files.isSameFile(out, input)) {
        throw BenchException.badInput("--out %s would overwrite the measurements", out);
      }
    }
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
      TextFile.write(out, text);
    }
    if (chosen == Format.CSV) {
      document.allWarnings().forEach(command.getErr()::println);
    }
    if (plots != null) {
      writePlots(document, plots, command);
    }
  }

  private static void writePlots(Document document, Path folder, CommandLine command) {
    Set<String> taken = new HashSet<>();
    for (Document.Section section : document.sections()) {
      for (Plot plot : section.plots()) {
        String stem = Text.lower(plot.name()).replaceAll("[^a-z0-9]+", "-").replaceAll("^-", "");
        String name = stem;
        for (int copy = 2; !taken.add(name); copy++) {
          name = stem + "-" + copy;
        }
        TextFile.write(folder.resolve(name + ".svg"), SvgPlot.render(plot, name));
      }
    }
    if (taken.isEmpty()) {
      command.getErr().println("These results have no plots.");
    }
  }
}
