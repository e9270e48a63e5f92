package jmpi.launcher;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;

/** A job's hosts: this machine alone. */
final class Cluster implements AutoCloseable {
  static Cluster of(List<HostOptions> programs, Map<String, String> environment, Duration timeout) {
    return new Cluster();
  }

  List<Placement> place(List<OptionalInt> counts) {
    List<Placement> all = new ArrayList<>();
    for (int program = 0; program < counts.size(); program++) {
      for (int i = counts.get(program).orElse(Runtime.getRuntime().availableProcessors());
          i > 0;
          i--) {
        all.add(new Placement(all.size(), program, Host.LOCAL));
      }
    }
    return all;
  }

  List<Placement> preview(List<OptionalInt> counts, Consumer<String> notice) {
    return place(counts);
  }

  List<Host> hosts() {
    return List.of(Host.LOCAL);
  }

  List<String> bindingPolicy(int ranks) {
    return List.of();
  }

  @SuppressWarnings("DoNotCallSuggester")
  AgentStarter starter() {
    throw LaunchException.usage("jobs run on one host");
  }

  @Override
  public void close() {}
}
