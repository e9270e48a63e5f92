package jmpi.launcher.scheduler;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;

/** A parallel environment of Grid Engine's. Agents start as its slave tasks. */
final class GridEngine implements Allocation {
  static final String NODES = "PE_HOSTFILE";

  private final Map<String, String> environment;
  private final List<HostEntry> hosts;

  GridEngine(Map<String, String> environment) {
    this.environment = environment;
    hosts =
        Hostfile.read(Path.of(environment.getOrDefault(NODES, ""))).stream()
            .map(host -> host.withSlots(host.slots().orElse(1)))
            .toList();
  }

  @Override
  public String scheduler() {
    return "Grid Engine";
  }

  @Override
  public List<HostEntry> hosts() {
    return hosts;
  }

  /** The job's script runs on the host of the first line. */
  @Override
  public boolean runsJmpirun(String host) {
    return host.equals(hosts.getFirst().name());
  }

  @Override
  public Optional<RemoteShell> shell(Duration hostTimeout, List<String> expected) {
    String binaries = environment.get("SGE_ROOT") + "/bin/" + environment.get("ARC");
    String qrsh = Tools.find("qrsh", environment, binaries).orElse("qrsh");
    return Optional.of(
        new CommandShell(
            host -> new ProcessBuilder(qrsh, "-inherit", "-V", host.name(), RemoteShell.PROGRAM)));
  }
}
