package jmpi.launcher.scheduler;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.staging.RemoteShell;

/** A job of OpenPBS's, PBS Professional's or Torque's. */
final class Pbs implements Allocation {
  static final String NODES = "PBS_NODEFILE";

  private final Map<String, String> environment;
  private final List<HostEntry> hosts;

  Pbs(Map<String, String> environment) {
    this.environment = environment;
    hosts =
        Hostfile.read(Path.of(environment.getOrDefault(NODES, ""))).stream()
            .map(host -> host.withSlots(host.slots().orElse(1)))
            .toList();
  }

  @Override
  public String scheduler() {
    return "PBS";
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

  /** Empty under Torque, which has no pbs_tmrsh. */
  @Override
  public Optional<RemoteShell> shell(Duration hostTimeout) {
    String binaries = environment.getOrDefault("PBS_EXEC", "/opt/pbs") + "/bin";
    return Tools.find("pbs_tmrsh", environment, binaries)
        .map(tmrsh -> new CallBackShell(tmrsh, hosts.getFirst().name(), hostTimeout));
  }
}
