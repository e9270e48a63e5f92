package jmpi.launcher.lifecycle;

import java.net.ProtocolException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job, as a function from an event and the time to effects. The same events at the
 * same times give the same effects, and no query changes anything. One thread must make all calls.
 *
 * <p>What every job goes through is told apart by {@code instanceof}, since the first switch over
 * types costs a JVM tens of milliseconds.
 */
public final class JobMachine {
  private final Effects effects = new Effects();
  private final Hosts hosts;
  private final Ranks ranks;
  private final Progress progress;
  private final Growth growth;
  private final Malleability malleability;
  private final Losses losses;
  private final DynamicProcesses dynamicProcesses;
  private final AddressSurvey firstSurvey;
  private final Set<String> notices = new HashSet<>();
  private final LeftoverReport leftovers = new LeftoverReport();

  /** That hosts cannot reach each other, which fails the job only if it uses MPI. */
  private @Nullable Failure noNetwork;

  /** A job that awaits {@link Event.Started}, with the hosts in the order of its plan. */
  public JobMachine(JobPlan plan, List<Host> firstHosts, Elasticity rules) {
    hosts = new Hosts(plan, firstHosts, effects);
    ranks = new Ranks(plan);
    progress = new Progress(hosts, effects);
    firstSurvey = new AddressSurvey(plan, hosts.active());
    Departures departures = new Departures(hosts, ranks, progress);
    growth = new Growth(hosts, ranks, progress, departures, effects);
    Resizer resizer = new Resizer(hosts, ranks, progress, growth, departures);
    malleability = new Malleability(hosts, progress, growth, resizer, effects, rules);
    losses =
        new Losses(
            hosts, ranks, progress, departures, growth, malleability, effects, rules.survives());
    dynamicProcesses = new DynamicProcesses(hosts, ranks, growth, departures, losses);
  }

  /** Takes an event, at a time that never runs backwards, and gives what is to be done. */
  public List<Effect> apply(Event event, long nowMillis) {
    effects.begin(nowMillis);
    if (state() != JobState.ENDED) {
      take(event);
      if (!progress.isOver()) {
        advance();
      }
      progress.advance();
    }
    return effects.made();
  }

  private void take(Event event) {
    if (event instanceof Event.Received received) {
      receiveUnlessDone(received.host(), received.message());
    } else if (event instanceof Event.Tick tick && tick.outputPending()) {
      progress.awaitOutput();
    } else if (event instanceof Event.Started) {
      hosts.startFirstWorld();
    } else if (event instanceof Event.AgentUp up) {
      hosts.up(up.host());
    } else if (event instanceof Event.HostLost lost && !hosts.isDone(lost.host())) {
      losses.hostLost(lost.host(), new Failure(lost.status(), lost.message(), lost.status() == 1));
    } else if (event instanceof Event.Failed failed) {
      progress.fail(failed.failure());
    } else if (event instanceof Event.Interrupted interrupted) {
      progress.interrupt(interrupted.graceMillis());
    } else if (event instanceof Event.Terminated) {
      malleability.terminated();
    } else if (event instanceof Event.Signalled signal) {
      hosts.broadcast(new ToAgent.Signal(signal.name()));
    } else if (event instanceof Event.Elastic elastic && !progress.isOver()) {
      malleability.take(elastic);
    }
  }

  /** Does what has become due. */
  private void advance() {
    losses.advance();
    if (noNetwork != null && ranks.anyJoined()) {
      progress.fail(noNetwork);
    }
    if (progress.isUnderWay() && ranks.haveFinished()) {
      progress.reach(JobState.FINISHING);
      losses.failIfAllAreLost();
      if (ranks.anyJoined()) {
        hosts.tellAll(new ToRank.AllClosed());
      } else {
        // All have exited without using MPI, and nobody needs the survey to finish.
        hosts.stopAll(hosts.plan().supervision().failureGraceMillis());
      }
    }
    growth.stopIdleAgents();
  }

  private void receiveUnlessDone(int host, FromAgent message) {
    try {
      if (!hosts.isDone(host)) {
        receive(host, message);
      }
    } catch (ProtocolException e) {
      progress.fail(new Failure(1, "host " + hosts.get(host).name() + " sent " + e.getMessage()));
    }
  }

  private void receive(int host, FromAgent message) throws ProtocolException {
    if (message instanceof FromAgent.OfRank ofRank) {
      Rank rank = ranks.named(ofRank.rank());
      if (!rank.isWrittenOff() || ofRank.message() instanceof FromRank.Exited) {
        receive(rank, ofRank.message());
      }
      if (!progress.isOver()) {
        ranks.stranded(rank.group).ifPresent(progress::fail);
      }
    } else if (message instanceof FromAgent.Done) {
      hosts.hangUp(host);
    } else if (message instanceof FromAgent.Listening listening && !progress.isOver()) {
      listening(host, listening);
    } else if (message instanceof FromAgent.Surveyed surveyed && !progress.isOver()) {
      surveyed(host, surveyed);
    } else if (message instanceof FromAgent.Failed failed) {
      agentFailed(host, failed);
    } else if (message instanceof FromAgent.Terminated) {
      terminatedIfNeeded(host, _ -> true);
    }
  }

  private void listening(int host, FromAgent.Listening message) {
    if (message.world() > 0) {
      growth.listening(host, message);
    } else {
      firstSurvey.listening(host, message.addresses()).ifPresent(hosts::broadcast);
    }
  }

  private void surveyed(int host, FromAgent.Surveyed message) {
    if (message.world() > 0) {
      growth.surveyed(host, message);
      return;
    }
    Optional<String> problem = firstSurvey.surveyed(host, message.survey().unreached());
    if (problem.isPresent()) {
      noNetwork = new Failure(1, problem.get());
    } else if (firstSurvey.isComplete()) {
      hosts.broadcast(new ToAgent.Go());
    }
  }

  private void agentFailed(int host, FromAgent.Failed failed) throws ProtocolException {
    String message = "host " + hosts.get(host).name() + ": " + failed.reason();
    if (failed.world() == 0) {
      losses.agentFailed(host, failed.status(), message);
    } else if (!progress.isOver()) {
      growth.failIfProvisional(ranks.named(failed.world()).group, message);
    }
  }

  /** SIGTERM to a process that the job has let go is no request to stop the job. */
  private void terminatedIfNeeded(int host, Predicate<Rank> inProcess) {
    if (ranks.on(host).stream()
        .anyMatch(rank -> rank.isLive() && rank.isNeeded() && inProcess.test(rank))) {
      malleability.terminated();
    }
  }

  private void receive(Rank rank, FromRank message) throws ProtocolException {
    if (message instanceof FromRank.Joined) {
      ranks.setState(rank, rank.state.afterInit());
    } else if (message instanceof FromRank.Address given) {
      exchange(rank, given.address());
    } else if (message instanceof FromRank.Closed) {
      losses.closed(rank);
    } else if (message instanceof FromRank.Exited exit) {
      losses.exited(rank, exit);
    } else if (message instanceof FromRank.Exiting) {
      losses.exiting(rank);
    } else if (message instanceof FromRank.Aborted abort) {
      losses.aborted(rank, abort);
    } else if (message instanceof FromRank.Notice notice && notices.add(notice.text())) {
      effects.say(notice.text());
    } else if (message instanceof FromRank.Unreceived left) {
      leftovers.add(left.fatal(), left.text());
    } else if (message instanceof FromRank.Terminated) {
      List<Integer> jvms = hosts.plan().job().jvmOfRank();
      terminatedIfNeeded(rank.host, other -> jvms.get(other.id).equals(jvms.get(rank.id)));
    } else if (!progress.isOver()) {
      receiveChange(rank, message);
    }
  }

  private void receiveChange(Rank rank, FromRank message) throws ProtocolException {
    if (message instanceof FromRank.SafePointsBegan began) {
      malleability.reachedSafePoints(rank, began);
    } else if (message instanceof FromRank.SafePointsEnded) {
      malleability.leftSafePoints(rank, "its program has left its safe points behind");
    } else if (message instanceof FromRank.Resizing resizing) {
      malleability.receive(rank, resizing);
    } else if (message instanceof FromRank.Dynamic dynamic) {
      dynamicProcesses.receive(rank, dynamic);
    }
  }

  private void exchange(Rank rank, byte[] address) {
    Optional<List<byte[]>> all = ranks.exchange(rank, address);
    if (all.isPresent() && !progress.isOver()) {
      progress.reach(JobState.RUNNING);
      hosts.tell(rank.group.world, new ToRank.Addresses(all.get()));
      if (rank.group.requester != null) {
        rank.group.requester.formed(rank.group);
      }
    }
  }

  public JobState state() {
    return progress.state();
  }

  /** Whether SIGTERM to jmpirun now asks for a checkpoint. */
  public boolean savesOnTerm() {
    return malleability.savesOnTerm();
  }

  public JobStatus status() {
    List<String> names =
        ranks.all().stream().filter(Rank::isLive).map(rank -> hosts.get(rank.host).name()).toList();
    return new JobStatus(
        ranks.members().size(), malleability.range(), malleability.activity(), names);
  }

  /** Why the job has failed, if it has. */
  public Optional<Failure> failure() {
    return progress.failure();
  }

  /** The closed rank for want of which the job has failed, or {@link World#NO_RANK}. */
  public int closedPeer() {
    return progress.closedPeer();
  }

  /** The loss that ended the job, if one did and nobody has asked the job to stop. */
  public Optional<Loss> loss() {
    if (failure().filter(Failure::isLoss).isEmpty() || malleability.isStopRequested()) {
      return Optional.empty();
    }
    return Optional.of(
        new Loss(hosts.lost(), ranks.members().size(), malleability.declared(), ranks.anyJoined()));
  }

  public LeftoverReport leftovers() {
    return leftovers;
  }
}
