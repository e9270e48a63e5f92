package jmpi.launcher.scheduler;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import jmpi.internal.text.Text;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.protocol.HostVariables;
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
  public Optional<RemoteShell> shell(Duration hostTimeout, List<String> expected) {
    return Tools.find("pbs_tmrsh", environment, installation() + "/bin")
        .map(tmrsh -> new CallBackShell(tmrsh, hosts.getFirst().name(), exports(), hostTimeout));
  }

  /** A job is seldom given PBS_EXEC, which is a line of PBS's configuration. */
  private String installation() {
    Properties settings = new Properties();
    Path file = Path.of(environment.getOrDefault("PBS_CONF_FILE", "/etc/pbs.conf"));
    try (InputStream in = Files.newInputStream(file)) {
      settings.load(in);
    } catch (IOException ignored) {
      // Torque has none.
    }
    return environment.getOrDefault(
        "PBS_EXEC", settings.getProperty("PBS_EXEC", "/opt/pbs").strip());
  }

  /** Commands that set the job script's variables, which srun and qrsh pass on and PBS does not. */
  private String exports() {
    StringBuilder commands = new StringBuilder();
    environment.forEach(
        (name, value) -> {
          if (name.matches("[A-Za-z_]\\w*") && !name.matches(HostVariables.NAMES)) {
            // With "command", a name that the shell keeps read-only is no fatal error.
            commands.append(
                "command export %s=%s 2>/dev/null\n".formatted(name, Text.shellQuoted(value)));
          }
        });
    return commands.toString();
  }
}
