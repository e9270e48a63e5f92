package jmpi.launcher.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.World;

/** Sees ranks out of a job that goes on, and tells the others once they are really gone. */
final class Departures {
  private final Agents agents;
  private final Ranks ranks;

  /** Why each rank that has been written off, but may still run, is lost. */
  private final Map<Integer, String> dying = new HashMap<>();

  private final BitSet letGo = new BitSet();
  private final BitSet announced = new BitSet();
  private final List<Frame> losses = new ArrayList<>();

  Departures(Agents agents, Ranks ranks) {
    this.agents = agents;
    this.ranks = ranks;
  }

  /** Writes a rank off, and kills it if it still runs. */
  void dismiss(int rank, String reason) {
    boolean runs = ranks.isLive(rank) && !agents.isDone(ranks.hostOf(rank));
    if (!ranks.isExcused(rank)) {
      ranks.excuse(rank);
      dying.put(rank, reason);
      if (runs) {
        agents.tell(new Frame(FrameKind.DISMISS, rank, new byte[0]));
      } else {
        gone(rank);
      }
    }
  }

  /** Writes off a rank of which no other has heard, and so none is told. */
  void discard(int rank) {
    announced.set(rank);
    dismiss(rank, "");
  }

  /** Lets a rank exit as soon as it has closed. */
  void spare(int rank) {
    ranks.spare(rank);
    releaseIfClosed(rank);
  }

  /** A spawned world need not wait for the rest of the job. */
  void finished(int rank) {
    World world = ranks.worldOf(rank);
    if (world.isSpawned() && ranks.hasFinished(world)) {
      world.peers().forEach(this::spare);
    }
    releaseIfClosed(rank);
  }

  private void releaseIfClosed(int rank) {
    if (ranks.isSpare(rank) && ranks.isClosed(rank) && !letGo.get(rank)) {
      letGo.set(rank);
      if (ranks.isLive(rank)) {
        agents.tell(new Frame(FrameKind.ALL_CLOSED, rank, new byte[0]));
      } else {
        gone(rank);
      }
    }
  }

  /** Notes that a rank's process has ended, or that it has closed its connections. */
  void gone(int rank) {
    String reason = dying.remove(rank);
    if (announced.get(rank) || ranks.isReleased() || (reason == null && !letGo.get(rank))) {
      return;
    }
    announced.set(rank);
    FieldWriter body = new FieldWriter().number(rank);
    if (reason == null) {
      agents.broadcast(Frame.of(FrameKind.PEER_LEFT, body));
    } else {
      losses.add(Frame.of(FrameKind.PEER_LOST, body.text(reason)));
      agents.broadcast(losses.getLast());
    }
  }

  void hostGone(int host) {
    List.copyOf(dying.keySet()).stream()
        .filter(rank -> ranks.hostOf(rank) == host)
        .forEach(this::gone);
  }

  /** Tells the ranks of a new world of the losses before their time. */
  void catchUp(World world) {
    for (Frame loss : losses) {
      world.peers().forEach(rank -> agents.tell(new Frame(loss.kind(), rank, loss.body())));
    }
  }
}
