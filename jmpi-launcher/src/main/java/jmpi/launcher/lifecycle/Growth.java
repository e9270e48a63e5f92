package jmpi.launcher.lifecycle;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.World;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * Starts further worlds in a running job. One at a time is placed and surveyed. After that it is
 * provisional until its requester accepts it; see {@link RankGroup#requester}.
 */
final class Growth {
  /** Whoever wants a world: a spawn or a resize. */
  interface Requester {
    /** The rank that spawns it, or {@link World#NO_RANK} for a resize. */
    int parent();

    PlacementOrder order();

    /** The world, which may have no ranks, is being started. */
    default void started(RankGroup group, NewRanks placed) {}

    /** Its ranks have all got through init. */
    default void formed(RankGroup group) {}

    void failed(String reason);
  }

  private final Hosts hosts;
  private final Ranks ranks;
  private final Progress progress;
  private final Departures departures;
  private final Effects effects;
  private final Queue<Requester> waiting = new ArrayDeque<>();
  private final Map<Requester, RankGroup> provisional = new HashMap<>();

  /** The one whose world is being placed, or if there is a survey, surveyed. */
  private @Nullable Requester current;

  private @Nullable AddressSurvey survey;
  private int serial;

  Growth(Hosts hosts, Ranks ranks, Progress progress, Departures departures, Effects effects) {
    this.hosts = hosts;
    this.ranks = ranks;
    this.progress = progress;
    this.departures = departures;
    this.effects = effects;
  }

  void start(Requester requester) {
    waiting.add(requester);
    next();
  }

  private void next() {
    stopIdleAgents();
    if (current == null && !waiting.isEmpty()) {
      current = waiting.remove();
      Map<Host, Integer> busy = new HashMap<>();
      for (Rank rank : ranks.all()) {
        if (rank.isLive() && rank.isNeeded()) {
          busy.merge(hosts.get(rank.host), 1, Integer::sum);
        }
      }
      effects.add(new Effect.Place(++serial, current.order(), busy));
    }
  }

  void notPlaced(Event.NotPlaced answer) {
    if (current != null && answer.serial() == serial) {
      fail(current, answer.reason());
    }
  }

  void placed(Event.Placed answer) {
    Requester requester = current;
    if (requester == null || answer.serial() != serial) {
      return;
    }
    NewRanks placed = answer.ranks();
    World world = new World(ranks.all().size(), placed.hosts().size(), requester.parent());
    List<Host> fresh = hosts.withoutAgent(placed.hosts());
    Optional<String> refusal = refusal(world, fresh);
    if (refusal.isPresent()) {
      fail(requester, refusal.get());
      return;
    }
    RankGroup group = new RankGroup(world);
    if (world.size() > 0) {
      hosts.extend(world, placed);
      group = ranks.add(hosts.plan());
      group.requester = requester;
      provisional.put(requester, group);
    }
    if (fresh.isEmpty()) {
      current = null;
      departures.catchUp(world);
    } else {
      survey = new AddressSurvey(hosts.plan(), hosts.active());
    }
    requester.started(group, placed);
    next();
  }

  private Optional<String> refusal(World world, List<Host> fresh) {
    if (!progress.isUnderWay()) {
      return Optional.of("the job is ending");
    }
    if (world.end() > Job.MOST_IDS) {
      return Optional.of("a job may start at most " + Job.MOST_IDS + " ranks in its life");
    }
    if (!fresh.isEmpty() && "shm".equals(hosts.plan().job().settings().get("transport"))) {
      return Optional.of("--transport shm cannot reach host " + fresh.getFirst().name());
    }
    return Optional.empty();
  }

  void listening(int host, FromAgent.Listening message) {
    if (survey != null && message.world() == newest().world.first()) {
      survey.listening(host, message.addresses()).ifPresent(hosts::broadcast);
    }
  }

  void surveyed(int host, FromAgent.Surveyed message) {
    RankGroup group = newest();
    if (survey == null || message.world() != group.world.first()) {
      return;
    }
    Optional<String> problem = survey.surveyed(host, message.survey().unreached());
    if (problem.isPresent()) {
      avoidNewHosts(group);
      failIfProvisional(group, problem.get());
    } else if (survey.isComplete()) {
      survey = null;
      current = null;
      hosts.broadcast(new ToAgent.Go());
      departures.catchUp(group.world);
      next();
    }
  }

  private RankGroup newest() {
    return ranks.all().getLast().group;
  }

  private void avoidNewHosts(RankGroup group) {
    group.ranks.stream()
        .map(rank -> rank.host)
        .distinct()
        .filter(
            host ->
                ranks.on(host).stream()
                    .noneMatch(rank -> rank.isLive() && !rank.group.equals(group)))
        .forEach(hosts::avoid);
  }

  /** Makes the world's failures the job's from now on. */
  void accept(RankGroup group) {
    provisional.remove(group.requester);
    group.requester = null;
  }

  /** Ends a world that the job has not accepted, and tells its requester. */
  void failIfProvisional(RankGroup group, String reason) {
    if (group.requester != null) {
      fail(group.requester, reason);
    }
  }

  /** A survey cannot end without each host's answer. */
  void hostLost(int host, String reason) {
    if (survey != null && survey.covers(host)) {
      failIfProvisional(newest(), reason);
    }
  }

  private void fail(Requester requester, String reason) {
    cancel(requester, reason);
    requester.failed(reason);
  }

  /** Undoes whatever has been done for a requester. */
  void cancel(Requester requester, String reason) {
    boolean unheardOf = requester.equals(current);
    waiting.remove(requester);
    RankGroup group = provisional.remove(requester);
    if (group != null) {
      group.requester = null;
      for (Rank rank : group.ranks) {
        if (unheardOf) {
          departures.discard(rank);
        } else {
          departures.dismiss(rank, reason);
        }
      }
    }
    if (unheardOf) {
      current = null;
      survey = null;
    }
    next();
  }

  /**
   * Gives back the hosts that the job has left, unless a new world may be about to use them. A
   * needed rank keeps its host even after its exit: if it was a thread, its JVM still serves its
   * peers.
   */
  void stopIdleAgents() {
    if (current == null && progress.state() == JobState.RUNNING) {
      for (int host : ranks.takeIdleHosts()) {
        boolean left = ranks.on(host).stream().noneMatch(rank -> rank.isLive() || rank.isNeeded());
        if (left && hosts.isActive(host) && !hosts.get(host).local()) {
          hosts.stop(host, hosts.plan().supervision().failureGraceMillis());
        }
      }
    }
  }
}
