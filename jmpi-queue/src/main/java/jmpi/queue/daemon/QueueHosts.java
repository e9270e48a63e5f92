package jmpi.queue.daemon;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.hosts.HostOptions;
import jmpi.launcher.hosts.ThisMachine;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.spi.Waits;
import jmpi.queue.core.HostSpec;
import jmpi.queue.power.PowerFile;
import jmpi.queue.power.PowerSettings;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that jmpirun would use: the hostfile's, the allocation's, or this machine.
 *
 * @param logins by the hosts' names
 */
public record QueueHosts(List<HostSpec> specs, Map<String, HostEntry> logins) {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** Hosts whose slots are not stated are asked for their cores. */
  public static QueueHosts find(@Nullable Path hostfile, Consumer<String> notice) {
    Map<String, String> environment = System.getenv();
    List<String> words = hostfile == null ? List.of() : List.of("--hostfile", hostfile.toString());
    HostOptions options =
        new HostOptions(CommandLine.parse(words, environment).programs().getFirst());
    try (Cluster cluster = Cluster.of(List.of(options), environment, TIMEOUT, new Waits(notice))) {
      List<HostEntry> entries = cluster.allocation(true);
      List<HostSpec> specs = new ArrayList<>();
      Map<String, HostEntry> logins = new LinkedHashMap<>();
      Set<String> seen = new HashSet<>();
      for (int i = 0; i < entries.size(); i++) {
        // A running job reports this spelling, which in an allocation is the scheduler's.
        String name = cluster.hosts().get(i).name();
        if (!seen.add(Text.lower(name))) {
          throw CommandException.badInput(hostfile + " names " + name + " with two logins");
        }
        specs.add(new HostSpec(name, entries.get(i).slots().orElseThrow(), isThisMachine(name)));
        logins.put(name, entries.get(i));
      }
      return new QueueHosts(specs, logins);
    }
  }

  public static boolean isInAllocation() {
    return Allocation.detect(System.getenv()).isPresent();
  }

  /** The power settings in a file's text, if they suit these hosts. */
  public PowerSettings settings(String file, String text) {
    PowerSettings settings = new PowerFile(specs).parse(file, text);
    if (isInAllocation() && specs.stream().anyMatch(host -> settings.switches(host.name()))) {
      throw CommandException.badInput(
          file
              + ": the hosts of an allocation are the scheduler's to switch, so leave out on, off and mac");
    }
    return settings;
  }

  public static boolean isThisMachine(String name) {
    return ThisMachine.isCalled(name) || ThisMachine.answersTo(name);
  }
}
