package jmpi.launcher.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jmpi.internal.control.Program;
import jmpi.internal.control.SizeRules;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.text.CommandException;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.lifecycle.Effect;
import jmpi.launcher.lifecycle.Event;
import jmpi.launcher.lifecycle.NewRanks;
import jmpi.launcher.lifecycle.PlacementOrder;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Carries out what a job wants done about its size: finds hosts for new ranks, and watches the list
 * of hosts. Both may block, so each has a thread of its own, and answers by an event.
 */
final class Placer {
  private final Agents agents;
  private final Resources resources;
  private volatile boolean over;

  Placer(Agents agents, Resources resources) {
    this.agents = agents;
    this.resources = resources;
  }

  void place(Effect.Place wanted) {
    Daemons.start("jmpi-placer", () -> agents.post(answer(wanted)));
  }

  private Event answer(Effect.Place wanted) throws InterruptedException {
    try {
      NewRanks ranks = find(wanted.order(), new HashMap<>(wanted.busy()));
      AgentCommand command = resources.command(ranks.programs());
      for (Host host : Set.copyOf(ranks.hosts())) {
        agents.supply(host, command);
      }
      return new Event.Placed(wanted.serial(), ranks);
    } catch (RuntimeException e) {
      String reason = e instanceof CommandException ? String.valueOf(e.getMessage()) : e.toString();
      return new Event.NotPlaced(wanted.serial(), reason);
    }
  }

  private NewRanks find(PlacementOrder order, Map<Host, Integer> busy) {
    HostPool pool = resources.hosts();
    return switch (order) {
      case PlacementOrder.ForSpawn spawn -> forSpawn(spawn, busy);
      case PlacementOrder.ForSize(List<Host> hosts, int size, Program program) ->
          forResize(
              ResizePlan.toSize(hosts.size(), size, pool::freshCapacity, busy), program, null);
      case PlacementOrder.ForHosts(List<Host> hosts, SizeRules sizes, Program program) -> {
        Capacity capacity = pool.capacity().withoutShunnedBut(hosts);
        NewRanks.Supply supply = new NewRanks.Supply(capacity.slots(), !pool.shunned().isEmpty());
        yield forResize(ResizePlan.toHosts(hosts, sizes, capacity), program, supply);
      }
    };
  }

  private static NewRanks forResize(
      ResizePlan plan, Program program, NewRanks.@Nullable Supply supply) {
    List<Program> programs = Collections.nCopies(plan.added().size(), program);
    return new NewRanks(plan.added(), programs, plan.kept(), supply);
  }

  private NewRanks forSpawn(PlacementOrder.ForSpawn spawn, Map<Host, Integer> busy) {
    long total = spawn.orders().stream().mapToLong(SpawnOrder::count).sum();
    if (total < 1 || total > SizeRules.MOST) {
      throw LaunchException.usage("a spawn starts 1 to " + SizeRules.MOST + " ranks, not " + total);
    }
    Capacity capacity = resources.hosts().capacity().oversubscribed();
    List<Host> hosts = new ArrayList<>();
    List<Program> programs = new ArrayList<>();
    for (SpawnOrder order : spawn.orders()) {
      if (order.words().isEmpty() || order.words().getFirst().isBlank()) {
        throw LaunchException.usage("no program was named");
      }
      String named = order.hints().get("host");
      List<Host> found =
          (named == null ? capacity : capacity.only(named)).place(order.count(), busy);
      found.forEach(host -> busy.merge(host, 1, Integer::sum));
      hosts.addAll(found);
      programs.addAll(Collections.nCopies(found.size(), resources.program(order, spawn.parent())));
    }
    return new NewRanks(hosts, programs, List.of(), null);
  }

  void watchHosts(long intervalMillis) {
    Daemons.start("jmpi-hosts", () -> watch(resources.hosts(), intervalMillis));
  }

  /** A list, or a problem, counts once it is read twice running: a file may be half written. */
  private void watch(HostPool pool, long intervalMillis) throws InterruptedException {
    List<HostEntry> seen = List.of();
    String problem = "";
    for (Thread.sleep(intervalMillis); !over; Thread.sleep(intervalMillis)) {
      try {
        List<HostEntry> now = pool.read();
        agents.post(new Event.HostsRead(pool.source(), now.equals(seen) && pool.adopt(now)));
        seen = now;
        problem = "";
      } catch (CommandException e) {
        if (problem.equals(e.getMessage())) {
          agents.post(new Event.HostsUnreadable(problem));
        }
        seen = List.of();
        problem = String.valueOf(e.getMessage());
      }
    }
  }

  /** The job is over. */
  void stop() {
    over = true;
  }
}
