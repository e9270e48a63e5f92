package jmpi.queue;

import java.nio.file.Path;
import jmpi.queue.core.QueueState;
import jmpi.queue.report.Report;
import jmpi.queue.simulation.Simulator;
import jmpi.queue.simulation.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "simulate", description = "Run a workload on a virtual clock, and report on it.")
final class SimulateCommand extends Subcommand {
  @Parameters(paramLabel = "WORKLOAD.toml", description = "The slots and the jobs.")
  Path file = Path.of("");

  @Option(names = "--fixed", description = "Keep every job at its preferred size, for comparison.")
  boolean fixed;

  @Mixin ReportOptions options = new ReportOptions();

  @Override
  public Integer call() {
    Workload workload = Workload.read(file, fixed);
    QueueState state = Simulator.run(workload);
    options.write(Report.recent(state, workload.power()), state, workload.power(), this);
    return 0;
  }
}
