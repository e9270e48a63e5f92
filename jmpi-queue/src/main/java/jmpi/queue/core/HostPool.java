package jmpi.queue.core;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.queue.core.HostRules.Mode;

/** Which hosts a job gets, and when hosts are switched on and off. */
final class HostPool {
  private final QueueState state;

  /** When the hosts of the present stage were switched on. */
  private final Deque<Long> recentStarts = new ArrayDeque<>();

  private PowerRules rules = PowerRules.NONE;

  /** Those that stay on longest come first and are used first, so that the others can go off. */
  private List<Host> hosts = List.of();

  private int spareHosts;

  HostPool(QueueState state) {
    this.state = state;
  }

  PowerRules rules() {
    return rules;
  }

  void configure(PowerRules given) {
    rules = given;
    state.hosts().forEach(host -> host.rules = given.hosts().apply(host.name));
    hosts =
        state.hosts().stream()
            .filter(host -> host.slots > 0)
            .sorted(Comparator.comparingLong(HostPool::idleMillis).reversed())
            .toList();
    spareHosts = hosts.stream().anyMatch(HostPool::sleeps) ? given.spareHosts() : 0;
  }

  private static boolean sleeps(Host host) {
    return !host.own && host.rules.sleeps();
  }

  private static long idleMillis(Host host) {
    return sleeps(host) ? host.rules.idleMillis() : Long.MAX_VALUE;
  }

  /** The most slots that one job could get. */
  int capacity() {
    int slots = 0;
    for (Host host : hosts) {
      slots += host.isUsable() ? host.slots : 0;
    }
    return slots;
  }

  Policy.Supply supply(int shrinking) {
    int free = 0;
    int coming = shrinking;
    int asleep = 0;
    int spare = 0;
    int sparesLeft = spareHosts;
    for (Host host : hosts.reversed()) {
      if (host.power == Power.ON) {
        free += host.free();
        spare += host.isIdle() && sparesLeft-- > 0 ? host.slots : 0;
      } else if (host.isUsable() && host.power == Power.STARTING) {
        coming += host.slots;
      } else if (host.isUsable()) {
        asleep += host.slots;
      }
    }
    return new Policy.Supply(free, coming, asleep, spare);
  }

  /** These slots and so many free ones: of the favoured hosts, then of busy ones, then of idle. */
  Map<String, Integer> add(Map<String, Integer> held, int count, Collection<String> favoured) {
    Map<String, Integer> taken = new LinkedHashMap<>();
    int left = take(favoured.stream().map(state::host).toList(), false, count, taken);
    left = take(hosts, true, left, taken);
    if (take(hosts, false, left, taken) > 0) {
      throw new IllegalStateException("the plan needs slots that are not free");
    }
    Map<String, Integer> slots = new LinkedHashMap<>(held);
    taken.forEach((name, more) -> slots.merge(name, more, Integer::sum));
    return slots;
  }

  private static int take(
      List<Host> from, boolean busyOnly, int count, Map<String, Integer> taken) {
    int left = count;
    for (int i = 0; i < from.size() && left > 0; i++) {
      Host host = from.get(i);
      if (host.free() > 0 && (host.used > 0 || !busyOnly) && !taken.containsKey(host.name)) {
        taken.put(host.name, Math.min(left, host.free()));
        left -= Math.min(left, host.free());
      }
    }
    return left;
  }

  void checked(Event.Checked check, Step step) {
    Host host = state.host(check.host());
    if (host.power != check.power() || host.since != check.since() || host.own) {
      return;
    }
    boolean wasUp = host.power == Power.ON || host.power == Power.STOPPING;
    host.silent = host.used > 0 && !check.up();
    if (check.up() != wasUp && host.used == 0) {
      step.add(new Change.Switched(host.name, check.up() ? Power.ON : Power.OFF));
    }
  }

  /** Gives up on hosts that have not done in time what they were switched to. */
  void expire(Step step) {
    for (Host host : hosts) {
      if (host.power == Power.STARTING && step.hasCome(deadline(host))) {
        boolean again = host.failures + 1 < rules.attempts();
        step.add(new Change.Switched(host.name, again ? Power.OFF : Power.FAILED));
      } else if (host.power == Power.STOPPING && step.hasCome(deadline(host))) {
        step.add(new Change.Switched(host.name, Power.ON));
      } else if (host.silent && host.used == 0) {
        step.add(new Change.Switched(host.name, Power.OFF));
      }
    }
  }

  /** A command that has failed is not tried again at once, since its fault may pass. */
  private long deadline(Host host) {
    long timeout = host.since + rules.timeoutMillis();
    return host.refused < timeout ? Math.min(timeout, host.refused + rules.stageMillis()) : timeout;
  }

  void switchForDemand(Policy.Plan plan, Step step) {
    int slots = plan.wake();
    int idle = 0;
    int starting = 0;
    for (Host host : hosts) {
      idle += host.isIdle() ? 1 : 0;
      starting += host.power == Power.STARTING ? 1 : 0;
    }
    int spares = plan.reserved() ? 0 : spareHosts - idle - starting;
    for (Host host : hosts) {
      boolean wanted = slots > 0 || spares > 0 || host.rules.mode() == Mode.ALWAYS_ON;
      if (wanted && host.power == Power.OFF && host.isUsable() && hasRoomInStage(step)) {
        recentStarts.add(step.now);
        switchTo(Power.STARTING, host, step);
        slots -= host.slots;
        spares--;
      }
    }
    for (int i = hosts.size() - 1; i >= 0 && idle > spareHosts && !plan.reserved(); i--) {
      Host host = hosts.get(i);
      // One that would not go off gets its time-out's worth of work before the next try.
      long pause = host.failures > 0 ? rules.timeoutMillis() : 0;
      if (sleeps(host)
          && host.isIdle()
          && step.hasCome(host.idleSince + Math.max(pause, host.rules.idleMillis()))) {
        switchTo(Power.STOPPING, host, step);
        idle--;
      }
    }
  }

  private boolean hasRoomInStage(Step step) {
    while (!recentStarts.isEmpty() && step.hasCome(recentStarts.getFirst() + rules.stageMillis())) {
      recentStarts.removeFirst();
    }
    return recentStarts.size() < rules.stageHosts();
  }

  /** Each wave begins when the one before is off, or has been given up on. */
  void switchOffInOrder(Step step) {
    List<Host> left =
        hosts.stream()
            .filter(host -> !host.own && host.rules.canStop() && host.rules.mode() != Mode.DISABLED)
            .filter(h -> h.power == Power.STOPPING || (h.power == Power.ON && h.failures == 0))
            .toList();
    int wave = left.stream().mapToInt(host -> host.rules.wave()).min().orElse(0);
    for (Host host : left) {
      if (host.rules.wave() == wave && host.power == Power.ON) {
        switchTo(Power.STOPPING, host, step);
      }
    }
  }

  private void switchTo(Power power, Host host, Step step) {
    step.add(new Change.Switched(host.name, power));
    step.hasCome(deadline(host));
  }
}
