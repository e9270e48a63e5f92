package jmpi.queue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.IoErrors;
import jmpi.queue.core.Host;
import jmpi.queue.core.HostRules;
import jmpi.queue.core.PowerRules;
import jmpi.queue.daemon.QueueHosts;
import jmpi.queue.jobs.Tasks;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.power.Setting;
import jmpi.queue.power.Switches;
import jmpi.queue.report.Words;
import jmpi.queue.store.Journal;
import jmpi.queue.store.QueueFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "power", description = "Switch hosts on or off. No queue need be running.")
final class PowerCommand extends QueueCommand {
  enum Direction {
    ON,
    OFF
  }

  /** How many commands that switch off may run at a time. */
  private static final int AT_ONCE = 64;

  @Parameters(index = "0", paramLabel = "on|off", description = "Which way.")
  Direction direction = Direction.ON;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "HOSTS",
      description = "Names, or lists like n[1-4,7].")
  List<String> lists = new ArrayList<>();

  @Option(
      names = "--power-file",
      paramLabel = "FILE",
      description = "The power settings. Default: the queue's.")
  @Nullable Path file;

  private final AtomicBoolean failed = new AtomicBoolean();

  @Override
  public Integer call() throws InterruptedException {
    Path source = file != null ? file : new QueueFolder(path()).powerFile();
    if (file == null && Files.notExists(source)) {
      throw CommandException.badInput("there are no power settings; name them with --power-file");
    }
    PowerSettings settings = settings(source);
    List<String> hosts =
        PowerSettings.hostNames(String.join(",", lists), "HOSTS").stream().distinct().toList();
    boolean on = direction == Direction.ON;
    if (!on && !settings.has(Setting.OFF)) {
      throw CommandException.badInput(source + " has no command off, and there is no default");
    }
    for (String host : on ? hosts : List.<String>of()) {
      if (!settings.canStart(host)) {
        throw CommandException.badInput(
            source + " has no MAC address of " + host + ", nor a command on");
      }
    }
    PowerRules rules = settings.rules();
    Switches switches = new Switches(settings);
    List<String> busy = on ? List.of() : busyHosts();
    int stage = on ? rules.stageHosts() : AT_ONCE;
    for (int first = 0; first < hosts.size(); first += stage) {
      Thread.sleep(on && first > 0 ? rules.stageMillis() : 0);
      List<Thread> threads = new ArrayList<>();
      for (String host : hosts.subList(first, Math.min(first + stage, hosts.size()))) {
        threads.add(Tasks.start(() -> flip(host, switches, rules.hosts().apply(host), busy)));
      }
      for (Thread thread : threads) {
        thread.join();
      }
    }
    return failed.get() ? CommandException.FAILED : 0;
  }

  /** Those on which the queue, if there is one, has ranks. */
  private List<String> busyHosts() {
    if (!Files.exists(new QueueFolder(path()).journal())) {
      return List.of();
    }
    return new Journal(folder().journal())
        .state().hosts().stream().filter(host -> host.used() > 0).map(Host::name).toList();
  }

  private void flip(String host, Switches switches, HostRules rules, List<String> busy)
      throws InterruptedException {
    try {
      if (direction == Direction.ON) {
        switches.on(host);
      } else if (QueueHosts.isThisMachine(host)) {
        refuse(host, "it is this machine");
      } else if (rules.mode() == HostRules.Mode.ALWAYS_ON) {
        refuse(host, "it is listed in always-on");
      } else if (busy.stream().anyMatch(host::equalsIgnoreCase)) {
        refuse(host, "the queue has ranks on it");
      } else {
        Optional<String> doubt = switches.off(host);
        if (doubt.isPresent() && !switches.goesDown(host)) {
          refuse(host, doubt.get() + ", and the host is still up");
        } else {
          doubt.ifPresent(remark -> complain(host + " does not answer, but " + remark));
        }
      }
    } catch (IOException e) {
      refuse(host, IoErrors.reason(e));
    }
  }

  private void refuse(String host, String reason) {
    failed.set(true);
    complain("cannot switch " + host + " " + Words.of(direction) + ": " + reason);
  }
}
