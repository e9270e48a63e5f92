package jmpi.queue;

import jmpi.queue.core.QueueState;
import jmpi.queue.report.Tables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Show the jobs.")
final class ListCommand extends QueueCommand {
  @Option(names = "--hosts", description = "Show the hosts and their power states instead.")
  boolean hosts;

  @Override
  public Integer call() {
    QueueState state = state();
    if (state.isOnBattery()) {
      complain("the UPS is on battery, so no job starts");
    }
    complainOfTooLarge(state, state.jobs());
    print(
        (hosts ? Tables.hosts(state, settings().rules()) : Tables.jobs(state.jobs(), state.time()))
            .lines());
    return 0;
  }
}
