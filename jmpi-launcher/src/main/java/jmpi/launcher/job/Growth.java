package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.HostAddresses;
import jmpi.internal.control.HostSurvey;
import jmpi.internal.control.Program;
import jmpi.internal.control.World;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Starts further worlds in a running job. One at a time is placed and surveyed; after that it is on
 * trial until its sponsor takes it in. The failure of a world on trial is not the job's.
 */
final class Growth {
  /** Where each rank of a new world runs, and what. */
  record Seating(List<Host> hosts, List<Program> programs) {}

  /** Whoever wants a world. */
  interface Sponsor {
    /** The rank that spawns it, or {@link World#NO_PARENT} for a grow. */
    int parent();

    /**
     * Decides on the ranks, which may be none. This alone is called on a thread of its own.
     *
     * @param busy how many ranks each host runs
     * @throws LaunchException if they cannot be had
     */
    Seating seat(Map<Host, Integer> busy);

    void started(World world);

    /** Its ranks have all called init. */
    default void formed(World world) {}

    void failed(String reason);
  }

  private final Agents agents;
  private final Ranks ranks;
  private final Departures departures;
  private final Resources resources;
  private final Queue<Sponsor> waiting = new ArrayDeque<>();
  private final Map<World, Sponsor> trials = new HashMap<>();
  private @Nullable Sponsor current;
  private @Nullable AddressBook survey;

  Growth(Agents agents, Ranks ranks, Departures departures, Resources resources) {
    this.agents = agents;
    this.ranks = ranks;
    this.departures = departures;
    this.resources = resources;
  }

  void start(Sponsor sponsor) {
    waiting.add(sponsor);
    next();
  }

  private void next() {
    if (current != null || waiting.isEmpty()) {
      retireIdleHosts();
      return;
    }
    Sponsor sponsor = waiting.remove();
    current = sponsor;
    Map<Host, Integer> busy = new HashMap<>();
    for (int rank : ranks.live()) {
      if (!ranks.isSpare(rank)) {
        busy.merge(agents.host(ranks.hostOf(rank)), 1, Integer::sum);
      }
    }
    Daemons.start("jmpi-growth", () -> prepare(sponsor, busy));
  }

  private void prepare(Sponsor sponsor, Map<Host, Integer> busy) throws InterruptedException {
    try {
      Seating seating = sponsor.seat(busy);
      AgentCommand command = resources.command(seating.programs());
      for (Host host : Set.copyOf(seating.hosts())) {
        agents.supply(host, command);
      }
      agents.later(() -> launch(sponsor, seating, command));
    } catch (RuntimeException e) {
      String reason = e instanceof LaunchException ? String.valueOf(e.getMessage()) : e.toString();
      agents.later(() -> fail(sponsor, reason));
    }
  }

  private void launch(Sponsor sponsor, Seating seating, AgentCommand command) {
    if (!sponsor.equals(current)) {
      return;
    }
    List<Host> seats = seating.hosts();
    World world = new World(agents.plan().size(), seats.size(), sponsor.parent());
    List<Host> fresh = seats.stream().distinct().filter(host -> agents.indexOf(host) < 0).toList();
    Optional<String> refusal = refusal(world, fresh);
    if (refusal.isPresent()) {
      fail(sponsor, refusal.get());
      return;
    }
    if (world.size() > 0) {
      agents.extend(world, seats, seating.programs(), command);
      ranks.add(agents.plan());
      trials.put(world, sponsor);
    }
    if (fresh.isEmpty()) {
      current = null;
      departures.catchUp(world);
    } else {
      survey = new AddressBook(agents);
    }
    sponsor.started(world);
    next();
  }

  private Optional<String> refusal(World world, List<Host> fresh) {
    if (ranks.isReleased()) {
      return Optional.of("the job is ending");
    }
    if (world.end() > Job.MOST_IDS) {
      return Optional.of("a job may start at most " + Job.MOST_IDS + " ranks in its life");
    }
    if (!fresh.isEmpty() && "shm".equals(agents.plan().job().settings().get("transport"))) {
      return Optional.of("--transport shm cannot reach host " + fresh.getFirst().name());
    }
    return Optional.empty();
  }

  /** Takes an agent's frame about the start of a later world. */
  void receive(int host, Frame frame) throws ProtocolException {
    World world = ranks.worldOf(frame.rank());
    FieldReader body = frame.fields();
    if (frame.kind() == FrameKind.FAILED) {
      body.number();
      failTrial(world, "host " + agents.host(host).name() + ": " + body.text());
    } else if (survey != null && world.equals(agents.plan().world())) {
      if (frame.kind() == FrameKind.ADDRESSES) {
        survey.add(host, HostAddresses.read(body));
        return;
      }
      Optional<String> problem = survey.surveyed(host, HostSurvey.read(body).unreached());
      if (problem.isPresent()) {
        shunNewHosts(world);
        failTrial(world, problem.get());
      } else if (survey.isComplete()) {
        survey = null;
        current = null;
        departures.catchUp(world);
        next();
      }
    }
  }

  private void shunNewHosts(World world) {
    Set<Integer> hosts = new HashSet<>(world.peers().stream().map(ranks::hostOf).toList());
    ranks.live().stream()
        .filter(rank -> !world.contains(rank))
        .forEach(rank -> hosts.remove(ranks.hostOf(rank)));
    hosts.forEach(host -> resources.hosts().shun(agents.host(host)));
  }

  void formed(World world) {
    Sponsor sponsor = trials.get(world);
    if (sponsor != null) {
      sponsor.formed(world);
    }
  }

  boolean isOnTrial(int rank) {
    return trials.containsKey(ranks.worldOf(rank));
  }

  /** Makes the world's failures the job's from now on. */
  void takeIn(World world) {
    trials.remove(world);
  }

  /** Ends a world, if it is on trial, and tells its sponsor. */
  void failTrial(World world, String reason) {
    Sponsor sponsor = trials.get(world);
    if (sponsor != null) {
      fail(sponsor, reason);
    }
  }

  /** A survey cannot end without each host's answer. */
  void hostLost(int host, String reason) {
    if (survey != null && survey.covers(host)) {
      failTrial(agents.plan().world(), reason);
    }
  }

  private void fail(Sponsor sponsor, String reason) {
    if (cancel(sponsor, reason)) {
      sponsor.failed(reason);
    }
  }

  /** Undoes whatever has been done for a sponsor, and says whether it was waiting for anything. */
  boolean cancel(Sponsor sponsor, String reason) {
    boolean unwelcomed = sponsor.equals(current);
    boolean known = waiting.remove(sponsor) || unwelcomed || trials.containsValue(sponsor);
    for (World world : List.copyOf(trials.keySet())) {
      if (trials.remove(world, sponsor)) {
        for (int rank : world.peers()) {
          if (unwelcomed) {
            departures.discard(rank);
          } else {
            departures.dismiss(rank, reason);
          }
        }
      }
    }
    if (unwelcomed) {
      current = null;
      survey = null;
    }
    retireIdleHosts();
    next();
    return known;
  }

  /** Gives back the hosts that have no rank left, unless a new world may be about to use them. */
  void retireIdleHosts() {
    if (current == null && ranks.haveMet() && !ranks.isReleased()) {
      Set<Integer> used = ranks.live().stream().map(ranks::hostOf).collect(Collectors.toSet());
      for (int host : agents.active()) {
        if (!used.contains(host) && !agents.host(host).local()) {
          agents.retire(host);
        }
      }
    }
  }
}
