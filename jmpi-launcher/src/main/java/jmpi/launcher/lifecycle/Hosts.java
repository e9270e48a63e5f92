package jmpi.launcher.lifecycle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import jmpi.launcher.spi.Host;

/** The state of each of a job's agents, and the plan that they follow. */
final class Hosts {
  /** How far an agent has come. It only moves down this list. */
  private enum State {
    STARTING,
    UP,
    /** It has been told to end its ranks, and then itself. */
    STOPPING,
    /** It has been hung up on. Its host may get a new agent, under a new index. */
    DONE
  }

  private final Effects effects;
  private final List<Host> hosts = new ArrayList<>();
  private final List<State> states = new ArrayList<>();
  private final Set<Host> lost = new HashSet<>();
  private JobPlan plan;
  private int starting;
  private int done;
  private int avoidances;

  Hosts(JobPlan plan, List<Host> first, Effects effects) {
    this.plan = plan;
    this.effects = effects;
    for (Host host : first) {
      add(host);
    }
  }

  /** The agent of jmpirun's own machine is inside jmpirun, and so is up from the start. */
  private int add(Host host) {
    hosts.add(host);
    states.add(host.local() ? State.UP : State.STARTING);
    starting += host.local() ? 0 : 1;
    return hosts.size() - 1;
  }

  void startFirstWorld() {
    startWorld();
    startInputIfAllAreUp();
  }

  private void startWorld() {
    effects.add(new Effect.StartWorld(plan, List.copyOf(hosts), active()));
  }

  /** Starts a further world. A host that has no agent, or no longer has, gets a new one. */
  void extend(World world, NewRanks ranks) {
    int known = hosts.size();
    Map<Host, Integer> agents = new HashMap<>();
    active().forEach(index -> agents.put(get(index), index));
    List<Integer> indexes =
        ranks.hosts().stream().map(host -> agents.computeIfAbsent(host, this::add)).toList();
    List<String> names = hosts.stream().map(Host::name).toList();
    plan = plan.with(world, names, indexes, ranks.programs(), hosts.size() > known);
    startWorld();
  }

  /** Those of these hosts that have no agent now. */
  List<Host> withoutAgent(List<Host> wanted) {
    Set<Host> fresh = new LinkedHashSet<>(wanted);
    active().forEach(index -> fresh.remove(get(index)));
    return List.copyOf(fresh);
  }

  void up(int host) {
    if (states.get(host) == State.STARTING) {
      states.set(host, State.UP);
      starting--;
      startInputIfAllAreUp();
    }
  }

  private void startInputIfAllAreUp() {
    if (starting == 0 && plan.world().first() == 0) {
      effects.add(new Effect.StartInput());
    }
  }

  /** The agents that are meant to be running. */
  List<Integer> active() {
    List<Integer> active = new ArrayList<>();
    for (int host = 0; host < hosts.size(); host++) {
      if (isActive(host)) {
        active.add(host);
      }
    }
    return active;
  }

  boolean isActive(int host) {
    return states.get(host) == State.STARTING || states.get(host) == State.UP;
  }

  boolean isDone(int host) {
    return states.get(host) == State.DONE;
  }

  boolean areDone() {
    return done == hosts.size();
  }

  /**
   * Tells an agent to end its ranks, and then itself, even if it is at that already.
   *
   * @param graceMillis how long ranks get from now, unless they have longer; 0 kills them
   */
  void stop(int host, int graceMillis) {
    if (states.get(host) == State.STARTING) {
      hangUp(host);
    } else if (!isDone(host)) {
      states.set(host, State.STOPPING);
      effects.add(new Effect.Send(host, new ToAgent.Stop(graceMillis)));
    }
  }

  void stopAll(int graceMillis) {
    for (int host = 0; host < hosts.size(); host++) {
      stop(host, graceMillis);
    }
  }

  /** For an agent that is lost, or has nothing more to say. */
  void hangUp(int host) {
    if (!isDone(host)) {
      states.set(host, State.DONE);
      done++;
      effects.add(new Effect.HangUp(host));
    }
  }

  /** Gives up the agents that have not ended in time. */
  void giveUp() {
    for (int host = 0; host < hosts.size(); host++) {
      if (!isDone(host) && !get(host).local()) {
        noteLost(host);
      }
      hangUp(host);
    }
  }

  void noteLost(int host) {
    lost.add(get(host));
  }

  /** The hosts whose loss has ended the job, or that were lost as it ended. */
  Set<Host> lost() {
    return Set.copyOf(lost);
  }

  void avoid(int host) {
    avoidances++;
    effects.add(new Effect.Avoid(get(host)));
  }

  /** How often {@link #avoid} has been called. */
  int avoidances() {
    return avoidances;
  }

  void broadcast(ToAgent message) {
    for (int host = 0; host < hosts.size(); host++) {
      send(host, message);
    }
  }

  void tellAll(ToRank message) {
    broadcast(ToAgent.forAllRanks(message));
  }

  void tell(World world, ToRank message) {
    broadcast(ToAgent.forWorld(world, message));
  }

  void tell(Rank rank, ToRank message) {
    send(rank.host, ToAgent.forRank(rank.id, message));
  }

  /** An agent that is not up yet has no rank that a message could concern. */
  void send(int host, ToAgent message) {
    if (states.get(host) == State.UP) {
      effects.add(new Effect.Send(host, message));
    }
  }

  Host get(int index) {
    return hosts.get(index);
  }

  JobPlan plan() {
    return plan;
  }
}
