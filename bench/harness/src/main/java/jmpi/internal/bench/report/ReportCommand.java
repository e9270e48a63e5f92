package jmpi.internal.bench.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.bench.results.ResultsReader;
import jmpi.internal.bench.results.Run;
import jmpi.internal.text.CommandException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code jmpibench report}. */
@Command(name = "report", description = "Print the statistics of results files, and plot them.")
public final class ReportCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Results of scale or probe.")
  List<Path> files = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    output.protect(files);
    List<String> warnings = new ArrayList<>();
    List<Run> runs = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path file : files) {
      // Patterns that overlap name a file twice.
      if (seen.add(file.toAbsolutePath().normalize())) {
        runs.addAll(runsOf(file, warnings));
      }
    }
    output.write(Report.of(runs, warnings), commandLine());
    return 0;
  }

  static List<Run> runsOf(Path file, List<String> warnings) {
    List<Run> runs = ResultsReader.read(file, warnings::add);
    if (runs.isEmpty()) {
      throw CommandException.badInput("%s has a header but no runs", file);
    }
    return runs;
  }
}
