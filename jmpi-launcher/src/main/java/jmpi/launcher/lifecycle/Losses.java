package jmpi.launcher.lifecycle;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the end of a rank or host means: nothing, a failed spawn or resize, or the job's
 * end.
 */
final class Losses {
  /** How long a new rank that has closed gets to say why, by an exception or its exit status. */
  private static final long CAUSE_MILLIS = 1000;

  private record EarlyClose(Rank rank, long dueMillis) {}

  private final Hosts hosts;
  private final Ranks ranks;
  private final Progress progress;
  private final Departures departures;
  private final Growth growth;
  private final Malleability malleability;
  private final Effects effects;
  private final boolean survives;

  /** The ranks that are being killed because another cannot reach them. */
  private final Map<Integer, Failure> cutOff = new HashMap<>();

  private final Queue<EarlyClose> earlyCloses = new ArrayDeque<>();
  private @Nullable Failure firstLoss;

  Losses(
      Hosts hosts,
      Ranks ranks,
      Progress progress,
      Departures departures,
      Growth growth,
      Malleability malleability,
      Effects effects,
      boolean survives) {
    this.hosts = hosts;
    this.ranks = ranks;
    this.progress = progress;
    this.departures = departures;
    this.growth = growth;
    this.malleability = malleability;
    this.effects = effects;
    this.survives = survives;
  }

  void closed(Rank rank) {
    ranks.setState(rank, rank.state.afterClose());
    if (!progress.isOver()) {
      if (rank.group.isProvisional()) {
        earlyCloses.add(new EarlyClose(rank, effects.nowMillis() + CAUSE_MILLIS));
      }
      malleability.leftSafePoints(rank, "it is finishing");
      departures.finished(rank);
    }
  }

  /** Fails the spawn or resize of each new rank that has closed, and has not said why in time. */
  void advance() {
    while (!earlyCloses.isEmpty() && earlyCloses.element().dueMillis <= effects.nowMillis()) {
      Rank rank = earlyCloses.remove().rank;
      growth.failIfProvisional(rank.group, ranks.name(rank) + " ended without joining the job");
    }
  }

  void exiting(Rank rank) {
    if (!mayLose(rank)) {
      progress.failByExiting(rank, Failure.ofUnclosed(ranks.name(rank)));
    }
  }

  void exited(Rank rank, FromRank.Exited exit) {
    ranks.setState(rank, rank.state.afterExit());
    boolean unclosed = rank.state == RankState.EXITED_UNCLOSED;
    Failure failure = exit.killed() ? cutOff.get(rank.id) : null;
    if (failure == null && (exit.status() != 0 || unclosed)) {
      failure = Failure.ofExit(ranks.name(rank), exit.status(), unclosed);
    }
    if (failure != null
        && (progress.isOver() || isVerdict(rank, failure) || !outlives(rank, failure))) {
      progress.failByExit(rank, failure, exit.killed());
    } else if (!progress.isOver()) {
      if (rank.group.isProvisional()) {
        growth.failIfProvisional(rank.group, ranks.name(rank) + " exited without calling init");
      }
      departures.finished(rank);
      departures.gone(rank);
    }
  }

  /** A status with which a rank exits after it has closed is the program's verdict on the job. */
  private static boolean isVerdict(Rank rank, Failure exit) {
    return !exit.isLoss()
        && rank.state.hasClosed()
        && !rank.isWrittenOff()
        && !rank.group.isProvisional();
  }

  void aborted(Rank rank, FromRank.Aborted abort) {
    Failure failure =
        new Failure(Failure.fit(abort.status()), ranks.name(rank) + " " + abort.text());
    if (progress.isOver()
        || ((abort.threw() || rank.group.isProvisional()) && outlives(rank, failure))) {
      return;
    }
    if (abort.blamesPeer()) {
      // The peer may be a rank of another job.
      int peer = abort.closedPeer();
      Rank closed = peer >= 0 && peer < ranks.all().size() ? ranks.all().get(peer) : null;
      progress.suspect(new Failure(failure.status(), failure.message(), peer < 0), closed);
    } else {
      progress.fail(failure);
    }
  }

  /**
   * Ends one of two ranks that have lost their connection: the one that the job can better spare. A
   * peer that has closed waits for nothing, so the other need only hear that it is lost.
   */
  void unreachable(Rank by, Rank peer, String reason) {
    if (!progress.isUnderWay() || isGoing(by) || isGoing(peer)) {
      return;
    }
    if (!peer.isUnfinished()) {
      hosts.tell(by, new ToRank.PeerLost(peer.id, reason));
      return;
    }
    boolean spareReporter = isExpendable(by) && !isExpendable(peer);
    Rank lost = spareReporter ? by : peer;
    Rank other = spareReporter ? peer : by;
    Failure failure =
        Failure.ofLoss(ranks.name(lost) + " was cut off from " + ranks.name(other) + ": " + reason);
    if (mayLose(lost)) {
      cutOff.put(lost.id, failure);
      hosts.send(lost.host, new ToAgent.Kill(lost.id));
    } else {
      progress.fail(failure);
    }
  }

  /** Whether all will hear of its loss anyway. */
  private boolean isGoing(Rank rank) {
    return rank.isWrittenOff() || cutOff.containsKey(rank.id);
  }

  private static boolean isExpendable(Rank rank) {
    return !rank.isNeeded() || rank.group.isProvisional();
  }

  /** Whether the job would outlive this rank's loss. */
  private boolean mayLose(Rank rank) {
    return survives || isExpendable(rank);
  }

  /** Goes on without a rank that has failed, if the job may, and says whether it does. */
  private boolean outlives(Rank rank, Failure failure) {
    if (rank.group.isProvisional()) {
      growth.failIfProvisional(rank.group, failure.message());
    } else if (!rank.isWrittenOff()) {
      // An exception closes MPI on its way out of main, so a rank that has closed may yet be lost.
      boolean needed = progress.isUnderWay() && rank.isNeeded();
      if (!(failure.isLoss() ? mayLose(rank) : survives && needed)) {
        return false;
      }
      effects.say(failure.message() + "\njmpirun: the job goes on without it");
      writeOff(rank, failure);
    }
    return true;
  }

  private void writeOff(Rank rank, Failure failure) {
    if (rank.isNeeded() && firstLoss == null) {
      firstLoss = failure;
    }
    malleability.leftSafePoints(rank, "it has lost a rank");
    departures.dismiss(rank, failure.message().lines().findFirst().orElse(""));
    departures.finished(rank);
  }

  /** Unless the job goes on, the agent is heard out: its ranks' hooks may be saving on SIGTERM. */
  void agentFailed(int host, int status, String message) {
    Failure failure = new Failure(status, message, ranks.haveMet() && !hosts.get(host).local());
    if (failure.isLoss() && mayLoseHost(host)) {
      hostLost(host, failure);
      return;
    }
    if (failure.isLoss()) {
      hosts.noteLost(host);
    }
    progress.fail(failure);
  }

  void hostLost(int host, Failure failure) {
    boolean wanted = hosts.isActive(host) || progress.isOver();
    hosts.hangUp(host);
    if (mayLoseHost(host)) {
      goOnWithout(host, failure);
      return;
    }
    if (wanted) {
      hosts.noteLost(host);
    }
    progress.fail(failure);
  }

  /** Ranks that have exited count too, since the end of their output may be lost with the host. */
  private boolean mayLoseHost(int host) {
    return !progress.isOver() && ranks.haveMet() && ranks.on(host).stream().allMatch(this::mayLose);
  }

  private void goOnWithout(int host, Failure failure) {
    List<Rank> there = ranks.on(host).stream().filter(Rank::isLive).toList();
    if (!there.isEmpty()) {
      hosts.avoid(host);
    }
    if (there.stream().anyMatch(rank -> rank.isNeeded() && !rank.group.isProvisional())) {
      effects.say(failure.message() + "\njmpirun: the job goes on without its ranks");
    }
    for (Rank rank : there) {
      growth.failIfProvisional(rank.group, failure.message());
      if (!rank.isWrittenOff()) {
        writeOff(rank, failure);
      }
    }
    growth.hostLost(host, failure.message());
    departures.hostGone(host);
  }

  /** Fails a job that went on after losses, but of which no rank came through. */
  void failIfAllAreLost() {
    if (firstLoss != null
        && ranks.all().stream().noneMatch(rank -> rank.state.hasClosed() && !rank.isWrittenOff())) {
      progress.fail(firstLoss);
    }
  }
}
