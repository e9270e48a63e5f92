package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.Program;
import jmpi.internal.control.World;
import jmpi.launcher.protocol.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * All that changes a running job's ranks: spawns, resizes, and losses that it outlives. A job that
 * has none of these never loads it.
 */
final class Changes {
  private static final long CAUSE_MILLIS = 1000;

  private final Agents agents;
  private final Ranks ranks;
  private final Resources resources;
  private final boolean survives;
  private final Departures departures;
  private final Growth growth;
  private final JobSteering steering;
  private final PublishedNames names = new PublishedNames();
  private final Map<Integer, Failure> expelled = new HashMap<>();
  private @Nullable Failure firstLoss;

  /** The last argument ends the job. */
  Changes(
      Agents agents, Ranks ranks, Resources resources, Elasticity rules, Consumer<Failure> fail) {
    this.agents = agents;
    this.ranks = ranks;
    this.resources = resources;
    survives = rules.survives();
    departures = new Departures(agents, ranks);
    growth = new Growth(agents, ranks, departures, resources);
    Resizer resizer = new Resizer(agents, ranks, growth, departures, resources.hosts(), fail);
    steering = new JobSteering(agents, resizer, resources.hosts(), rules, fail);
  }

  JobSteering steering() {
    return steering;
  }

  Growth growth() {
    return growth;
  }

  /** Takes a frame of a live rank. */
  void receive(Frame frame) throws ProtocolException {
    int rank = frame.rank();
    FieldReader body = frame.fields();
    switch (frame.kind()) {
      case SPAWN -> {
        Program parent = agents.plan().programOf(rank);
        growth.start(new Spawn(Question.of(frame, agents), parent, growth, resources));
      }
      case LETTER -> {
        int addressee = peer(body);
        byte[] letter = new FieldWriter().number(rank).bytes(body.bytes()).toBytes();
        agents.tell(new Frame(FrameKind.LETTER, addressee, letter));
      }
      case PUBLISH, UNPUBLISH, LOOK_UP -> names.answer(frame.kind(), Question.of(frame, agents));
      case EXPEL -> expel(rank, peer(body), body.text());
      case RELEASED -> departures.gone(rank);
      default -> steering.receive(frame);
    }
  }

  private int peer(FieldReader body) throws ProtocolException {
    int peer = body.number();
    if (peer < 0 || peer >= agents.plan().size()) {
      throw new ProtocolException("a frame about rank " + peer);
    }
    return peer;
  }

  /** A peer that cannot be reached has most often died, and then its exit says more. */
  private void expel(int by, int peer, String reason) {
    if (ranks.isReleased()
        || !ranks.isLive(peer)
        || ranks.isSpare(peer)
        || ranks.isSpare(by)
        || expelled.containsKey(by)) {
      return;
    }
    Failure failure =
        Failure.ofLoss(ranks.name(peer) + " was cut off from " + ranks.name(by) + ": " + reason);
    if (mayLose(peer) && expelled.putIfAbsent(peer, failure) == null) {
      agents.tell(new Frame(FrameKind.DISMISS, peer, new byte[0]));
    }
  }

  /** Whether the job would outlive this rank's loss. */
  boolean mayLose(int rank) {
    return survives || ranks.isExcused(rank) || ranks.isSpare(rank) || growth.isOnTrial(rank);
  }

  /** Goes on without a rank that has failed, if the job may, and says whether it does. */
  boolean outlives(int rank, Failure failure) {
    if (growth.isOnTrial(rank)) {
      growth.failTrial(ranks.worldOf(rank), failure.message());
    } else if (!ranks.isExcused(rank)) {
      // An exception closes MPI on its way out of main, so a rank that has closed may yet be lost.
      boolean needed = !ranks.isReleased() && !ranks.isSpare(rank);
      if (!(failure.isLoss() ? mayLose(rank) : survives && needed)) {
        return false;
      }
      agents.terminal().say(failure.message() + "\njmpirun: the job goes on without it");
      writeOff(rank, failure);
    }
    return true;
  }

  private void writeOff(int rank, Failure failure) {
    if (!ranks.isSpare(rank)) {
      firstLoss = Objects.requireNonNullElse(firstLoss, failure);
    }
    steering.ended(rank, "it has lost a rank");
    departures.dismiss(rank, failure.message().lines().findFirst().orElse(""));
    departures.finished(rank);
  }

  void closed(int rank) {
    if (!ranks.isExcused(rank)) {
      if (growth.isOnTrial(rank)) {
        failTrialSoon(ranks.worldOf(rank), ranks.name(rank) + " ended without joining the job");
      }
      steering.ended(rank, "it is finishing");
      departures.finished(rank);
    }
  }

  /** Not at once, since the exception or exit status that follows a close says more. */
  private void failTrialSoon(World world, String reason) {
    Daemons.start(
        "jmpi-trial",
        () -> {
          Thread.sleep(CAUSE_MILLIS);
          agents.later(() -> growth.failTrial(world, reason));
        });
  }

  /** Notes a rank's exit, and gives the failure of the job that it is, if any. */
  Optional<Failure> exited(int rank, Optional<Failure> exit, boolean killed) {
    Optional<Failure> failure =
        killed && expelled.containsKey(rank) ? Optional.of(expelled.get(rank)) : exit;
    if (failure.isPresent() && (isVerdict(rank, failure.get()) || !outlives(rank, failure.get()))) {
      return failure;
    }
    growth.failTrial(ranks.worldOf(rank), ranks.name(rank) + " exited without calling init");
    departures.finished(rank);
    departures.gone(rank);
    growth.retireIdleHosts();
    return Optional.empty();
  }

  /** A status with which a rank exits after it has closed is the program's verdict on the job. */
  private boolean isVerdict(int rank, Failure exit) {
    return !exit.isLoss()
        && ranks.isClosed(rank)
        && !ranks.isExcused(rank)
        && !growth.isOnTrial(rank);
  }

  boolean mayLoseHost(int host) {
    return liveOn(host).stream().allMatch(this::mayLose);
  }

  private List<Integer> liveOn(int host) {
    return ranks.live().stream().filter(rank -> ranks.hostOf(rank) == host).toList();
  }

  /** Goes on without a host, if the job may, and says whether it does. */
  boolean outlivesHost(int host, Failure failure) {
    if (!mayLoseHost(host)) {
      return false;
    }
    List<Integer> there = liveOn(host);
    if (!there.isEmpty()) {
      resources.hosts().shun(agents.host(host));
    }
    if (there.stream().anyMatch(rank -> !growth.isOnTrial(rank) && !ranks.isSpare(rank))) {
      agents.terminal().say(failure.message() + "\njmpirun: the job goes on without its ranks");
    }
    for (int rank : there) {
      growth.failTrial(ranks.worldOf(rank), failure.message());
      if (!ranks.isExcused(rank)) {
        writeOff(rank, failure);
      }
    }
    growth.hostLost(host, failure.message());
    departures.hostGone(host);
    return true;
  }

  /** The failure of a job that went on after losses, but of which no rank came through. */
  Optional<Failure> totalLoss() {
    return Optional.ofNullable(ranks.anyCameThrough() ? null : firstLoss);
  }
}
