package jmpi.queue;

import jmpi.queue.core.PowerRules;
import jmpi.queue.core.QueueState;
import jmpi.queue.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "report",
    description = "Show the jobs' times, the use of the slots, and the energy.")
final class ReportCommand extends QueueCommand {
  @Mixin ReportOptions options = new ReportOptions();

  @Override
  public Integer call() {
    QueueState state = state();
    PowerRules rules = settings().rules();
    options.write(Report.whole(state, rules), state, rules, this);
    return 0;
  }
}
