package jmpi.launcher.agent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToRank;

/**
 * Passes messages between a host's ranks and jmpirun, and reports each rank's exit after its last
 * message. It runs on the agent's event loop, to which the methods of the listener post.
 */
final class RankChannels implements ControlPort.Listener {
  /** How long the last messages of a rank that succeeded, or failed, are waited for. */
  private static final long CHANNEL_END_MILLIS = 5000;

  private static final long FAILED_CHANNEL_END_MILLIS = 200;

  /** What the owner of the ranks' processes has to know. */
  interface Listener {
    /** A rank has said something, which goes on to jmpirun. */
    void heard(FromRank message);

    /** A rank's channel has ended before the rank closed the library. */
    void leaving(LocalRank rank);

    void exitReported();
  }

  private final Map<Integer, LocalRank> ranks = new ConcurrentHashMap<>();
  private final Upstream upstream;
  private final EventLoop loop;
  private final Listener listener;
  private final ControlPort port;

  RankChannels(String jobId, Upstream upstream, EventLoop loop, Listener listener)
      throws IOException {
    this.upstream = upstream;
    this.loop = loop;
    this.listener = listener;
    port = new ControlPort(jobId, ranks, this);
  }

  AgentTicket ticket() {
    return port.ticket();
  }

  /** Lets a rank connect. */
  void expect(int rank) {
    ranks.put(rank, new LocalRank(rank));
  }

  LocalRank rank(int number) {
    return Objects.requireNonNull(ranks.get(number));
  }

  /** The ranks that have not exited, and are not about to. */
  List<Integer> staying() {
    List<Integer> staying = new ArrayList<>();
    for (LocalRank rank : ranks.values()) {
      if (!rank.released && rank.state() != LocalRank.State.EXITED) {
        staying.add(rank.number);
      }
    }
    return staying;
  }

  /** Sends a message to the ranks from {@code first} to before {@code end}. */
  void send(int first, int end, ToRank message) {
    byte[] frame = ControlFrames.encode(message);
    for (LocalRank rank : ranks.values()) {
      if (first <= rank.number && rank.number < end) {
        rank.released |= message instanceof ToRank.Release;
        rank.outbox.send(frame);
      }
    }
  }

  /** Notes that a rank is being killed. It may be one that could not be started. */
  void release(int number) {
    LocalRank rank = ranks.get(number);
    if (rank != null) {
      rank.released = true;
    }
  }

  /**
   * Takes the exit of a rank's process.
   *
   * @param hearsOut whether the rank's last messages matter. They say whether it closed.
   */
  void exited(LocalRank rank, FromRank.Exited exit, boolean hearsOut) {
    rank.heldExit = exit;
    if (rank.connected && hearsOut) {
      // A script's child may hold the channel open.
      long millis = exit.status() == 0 ? CHANNEL_END_MILLIS : FAILED_CHANNEL_END_MILLIS;
      loop.after(millis, () -> reportHeldExit(rank));
    } else {
      reportHeldExit(rank);
    }
  }

  /** Waits for no more last messages. */
  void reportHeldExits() {
    for (LocalRank rank : ranks.values()) {
      loop.post(() -> reportHeldExit(rank));
    }
  }

  private void reportHeldExit(LocalRank rank) {
    FromRank.Exited exit = rank.heldExit;
    if (exit != null) {
      rank.heldExit = null;
      rank.connected = false;
      if (rank.state() != LocalRank.State.EXITED) {
        rank.reach(LocalRank.State.EXITED);
        upstream.send(rank.number, exit);
      }
      listener.exitReported();
    }
  }

  @Override
  public void connected(LocalRank rank) {
    loop.post(() -> rank.connected = true);
  }

  @Override
  public void received(LocalRank rank, FromRank message) throws InterruptedException {
    if (message instanceof FromRank.Output output) {
      upstream.sendOutput(rank.number, output);
    } else {
      loop.post(() -> passOn(rank, message));
    }
  }

  private void passOn(LocalRank rank, FromRank message) {
    if (message instanceof FromRank.Joined) {
      rank.reach(LocalRank.State.RUNNING);
    } else if (message instanceof FromRank.Closed) {
      rank.reach(LocalRank.State.CLOSED);
    } else if (message instanceof FromRank.Exited) {
      rank.reach(LocalRank.State.EXITED);
    }
    listener.heard(message);
    upstream.send(rank.number, message);
  }

  @Override
  public void disconnected(LocalRank rank) {
    loop.post(
        () -> {
          rank.connected = false;
          if (rank.state() == LocalRank.State.RUNNING) {
            listener.leaving(rank);
          }
          reportHeldExit(rank);
        });
  }

  void close() {
    port.close();
  }
}
