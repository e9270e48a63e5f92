package jmpi.launcher.hosts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.scheduler.Kubeflow;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.ssh.SshShell;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;
import org.jspecify.annotations.Nullable;

/** The options that say how a shell is opened on another host. */
final class LoginOptions {
  private static final Map<String, String> SCHEDULERS =
      Map.of("slurm", "Slurm", "pbs", "PBS", "sge", "Grid Engine");

  private final Options given;
  private final Map<String, String> environment;
  private final @Nullable Allocation allocation;
  private final String launcher;

  /** How long to keep trying a host that cannot be reached. */
  final Duration wait;

  LoginOptions(Options given, Map<String, String> environment, @Nullable Allocation allocation) {
    this.given = given;
    this.environment = environment;
    this.allocation = allocation;
    launcher = given.text(Option.LAUNCHER, "");
    Integer seconds = given.integer(Option.WAIT_FOR_HOSTS);
    wait = seconds == null ? Kubeflow.waitForWorkers(environment) : Duration.ofSeconds(seconds);
    check();
  }

  private void check() {
    String scheduler = SCHEDULERS.get(launcher);
    if (scheduler == null && !List.of("", "ssh", "rsh", "fork").contains(launcher)) {
      throw LaunchException.usage(
          "--launcher takes ssh, rsh, fork, slurm, pbs or sge, not '%s'; --launch-agent takes any"
                  .formatted(launcher)
              + " command that reaches a host");
    }
    if (scheduler != null && (allocation == null || !allocation.scheduler().equals(scheduler))) {
      throw LaunchException.usage(
          "--launcher %s needs a job of %s around it; leave it out to use SSH"
              .formatted(launcher, scheduler));
    }
    if (scheduler != null && given.isOwn(Option.SSH_COMMAND)) {
      throw LaunchException.usage(
          "--launcher %s runs the scheduler's command that is on PATH; leave out -launcher-exec"
              .formatted(launcher));
    }
    if (given.has(Option.LAUNCH_AGENT)
        && given.text(Option.LAUNCH_AGENT, "").matches("(?s)(.*[ /])?[op]rted( .*)?")) {
      throw LaunchException.usage(
          "--launch-agent names the command that reaches a host, and not Open MPI's daemon;"
              + " leave it out, and use --container or a wrapper script around the program");
    }
  }

  /** The names given to a scheduler or a launch agent need not be known to a name server. */
  boolean namesAreAddresses() {
    return allocation == null && !given.has(Option.LAUNCH_AGENT) && !launcher.equals("fork");
  }

  RemoteShell shell(Duration hostTimeout, List<String> expected) {
    String launchAgent = given.text(Option.LAUNCH_AGENT);
    if (launchAgent != null) {
      return CommandShell.ofWords(CommandShell.words(Option.LAUNCH_AGENT.toString(), launchAgent));
    }
    if (launcher.equals("fork")) {
      return new CommandShell(_ -> new ProcessBuilder(RemoteShell.PROGRAM));
    }
    Optional<RemoteShell> schedulers =
        allocation == null || launcher.endsWith("sh")
            ? Optional.empty()
            : allocation.shell(hostTimeout, expected);
    return schedulers.orElseGet(() -> ssh(hostTimeout));
  }

  private RemoteShell ssh(Duration hostTimeout) {
    List<String> options = given.all(Option.SSH_OPTION);
    String arguments = String.join(" ", given.all(Option.SSH_ARGUMENTS));
    if (!given.has(Option.SSH_COMMAND) && arguments.isBlank() && !launcher.equals("rsh")) {
      return SshShell.open(given.path(Option.SSH_CONFIG), options, environment, hostTimeout, wait);
    }
    String command = given.text(Option.SSH_COMMAND, launcher.equals("rsh") ? "rsh" : "ssh");
    List<String> words =
        new ArrayList<>(CommandShell.words("the SSH command", command + " " + arguments));
    given.nearest(Option.SSH_CONFIG).forEach(file -> words.addAll(List.of("-F", file)));
    options.forEach(option -> words.addAll(List.of("-o", option)));
    return CommandShell.ofWords(words);
  }
}
