package jmpi.launcher.lifecycle;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;

/** Sees ranks out of a job that goes on, and tells the others once they are really gone. */
final class Departures {
  private final Hosts hosts;
  private final Ranks ranks;
  private final Progress progress;

  /** Why each rank that has been written off, but may still run, is lost. */
  private final Map<Integer, String> dying = new HashMap<>();

  private final BitSet announced = new BitSet();
  private final List<ToRank.PeerLost> losses = new ArrayList<>();

  Departures(Hosts hosts, Ranks ranks, Progress progress) {
    this.hosts = hosts;
    this.ranks = ranks;
    this.progress = progress;
  }

  /** Writes a rank off, and kills it if it still runs. */
  void dismiss(Rank rank, String reason) {
    if (!rank.isWrittenOff()) {
      boolean runs = rank.isLive() && !hosts.isDone(rank.host);
      ranks.setRole(rank, Rank.Role.WRITTEN_OFF);
      dying.put(rank.id, reason);
      if (runs) {
        hosts.send(rank.host, new ToAgent.Kill(rank.id));
      } else {
        gone(rank);
      }
    }
  }

  /** Writes off a rank of which no other has heard, and so none is told. */
  void discard(Rank rank) {
    announced.set(rank.id);
    dismiss(rank, "");
  }

  /** Lets a rank exit as soon as it has closed. */
  void spare(Rank rank) {
    ranks.setRole(rank, Rank.Role.SPARE);
    releaseIfClosed(rank);
  }

  /** Call it when a rank has ceased to be unfinished. A spawned world need not wait for the job. */
  void finished(Rank rank) {
    if (rank.group.world.isSpawned() && rank.group.unfinished == 0 && !rank.group.spared) {
      rank.group.spared = true;
      rank.group.ranks.forEach(this::spare);
    }
    releaseIfClosed(rank);
  }

  private void releaseIfClosed(Rank rank) {
    if (rank.role == Rank.Role.SPARE && rank.state.hasClosed()) {
      ranks.setRole(rank, Rank.Role.RELEASED);
      if (rank.isLive()) {
        hosts.tell(rank, new ToRank.Release());
      } else {
        gone(rank);
      }
    }
  }

  /** Notes that a rank's process has ended, or that it has closed its connections. */
  void gone(Rank rank) {
    String reason = dying.remove(rank.id);
    boolean departs = reason != null || rank.role == Rank.Role.RELEASED;
    if (departs && !announced.get(rank.id) && progress.isUnderWay()) {
      announced.set(rank.id);
      if (reason == null) {
        hosts.tellAll(new ToRank.PeerLeft(rank.id));
      } else {
        losses.add(new ToRank.PeerLost(rank.id, reason));
        hosts.tellAll(losses.getLast());
      }
    }
  }

  /** An agent that is gone reports no more exits. */
  void hostGone(int host) {
    ranks.on(host).forEach(this::gone);
  }

  /** Tells the ranks of a new world of the losses before their time. */
  void catchUp(World world) {
    losses.forEach(loss -> hosts.tell(world, loss));
  }
}
