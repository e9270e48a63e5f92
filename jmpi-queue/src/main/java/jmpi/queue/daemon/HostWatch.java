package jmpi.queue.daemon;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import jmpi.internal.text.IoErrors;
import jmpi.queue.core.Event;
import jmpi.queue.core.Host;
import jmpi.queue.core.Power;
import jmpi.queue.core.QueueState;
import jmpi.queue.jobs.Surroundings;
import jmpi.queue.jobs.Tasks;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.power.Setting;
import jmpi.queue.power.Switches;
import jmpi.queue.report.Words;

/** Switches hosts, and checks on them, each in the background. Only the queue's thread calls it. */
final class HostWatch {
  private static final long CHANGING_MILLIS = 500;

  /** For a host that somebody else may have switched. */
  private static final long STEADY_MILLIS = 30_000;

  private record Work(Thread thread, long began) {}

  private final QueueState state;
  private final Surroundings queue;
  private final Map<String, Work> latest = new HashMap<>();

  HostWatch(QueueState state, Surroundings queue) {
    this.state = state;
    this.queue = queue;
  }

  void switchTo(Power goal, String host, PowerSettings settings) {
    Switches switches = new Switches(settings);
    Tasks.Task task =
        () -> {
          try {
            if (goal == Power.STARTING) {
              switches.on(host);
            } else {
              switches.off(host).ifPresent(remark -> queue.log("host " + host + ": " + remark));
            }
          } catch (IOException e) {
            queue.log("host " + host + " is not " + Words.of(goal) + ": " + IoErrors.reason(e));
            queue.tell(new Event.SwitchFailed(host, goal));
          }
        };
    latest.put(host, new Work(Tasks.start(task), 0));
  }

  /** Begins the checks that are due, and gives their threads. */
  List<Thread> check(PowerSettings settings, long now) {
    List<Thread> begun = new ArrayList<>();
    for (Host host : state.hosts()) {
      if (isWatched(host, settings) && (host.used() == 0 || host.isSilent()) && isDue(host, now)) {
        begun.add(begin(host, settings, queue::tell));
        latest.put(host.name(), new Work(begun.getLast(), now));
      }
    }
    return begun;
  }

  /** Checks these hosts, and gives all results at once. */
  void checkNow(
      Collection<String> names, PowerSettings settings, Consumer<Collection<Event>> then) {
    Collection<Event> results = new ConcurrentLinkedQueue<>();
    List<Thread> checks =
        names.stream()
            .map(state::host)
            .filter(host -> isWatched(host, settings))
            .map(host -> begin(host, settings, results::add))
            .toList();
    Tasks.start(
        () -> {
          for (Thread check : checks) {
            check.join();
          }
          then.accept(results);
        });
  }

  /** Without power settings, nothing says that SSH is how a host is reached. */
  private static boolean isWatched(Host host, PowerSettings settings) {
    return host.slots() > 0
        && !host.isOwn()
        && (host.power() != Power.ON
            || settings.switches(host.name())
            || settings.has(Setting.CHECK));
  }

  private boolean isDue(Host host, long now) {
    boolean changing = host.power() == Power.STARTING || host.power() == Power.STOPPING;
    Work last = latest.get(host.name());
    return last == null
        || (!last.thread.isAlive()
            && now >= last.began + (changing ? CHANGING_MILLIS : STEADY_MILLIS));
  }

  private Thread begin(Host host, PowerSettings settings, Consumer<Event> result) {
    String name = host.name();
    Power power = host.power();
    long since = host.since();
    int port = queue.login(name).port();
    Switches switches = new Switches(settings);
    return Tasks.start(
        () -> result.accept(new Event.Checked(name, power, since, switches.isUp(name, port))));
  }
}
