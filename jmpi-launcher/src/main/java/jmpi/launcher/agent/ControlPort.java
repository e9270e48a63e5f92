package jmpi.launcher.agent;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromRank;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.RandomWords;

/** The loopback port at which each of a host's ranks may open its control channel, once. */
final class ControlPort implements AutoCloseable {
  private static final int WORD_BYTES = 16;
  private static final int BACKLOG = 4096;

  /** Called on the thread that reads the rank's channel. */
  interface Listener {
    void connected(LocalRank rank);

    void received(LocalRank rank, FromRank message) throws InterruptedException;

    void disconnected(LocalRank rank);
  }

  private final Map<Integer, LocalRank> ranks;
  private final Listener listener;
  private final Map<Integer, Socket> sockets = new ConcurrentHashMap<>();
  private final GuardedPort guarded;
  private final AgentTicket ticket;

  ControlPort(String jobId, Map<Integer, LocalRank> ranks, Listener listener) throws IOException {
    this.ranks = ranks;
    this.listener = listener;
    String rankWord = RandomWords.next(WORD_BYTES);
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    guarded = new GuardedPort(new ServerSocket(0, BACKLOG, loopback), rankWord);
    ticket = new AgentTicket(jobId, guarded.port(), rankWord, RandomWords.next(WORD_BYTES));
    guarded.open(this::serve);
  }

  AgentTicket ticket() {
    return ticket;
  }

  private void serve(Socket socket) throws IOException, InterruptedException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    LocalRank rank = ranks.get(in.readInt());
    if (rank == null || sockets.putIfAbsent(rank.number, socket) != null) {
      return;
    }
    listener.connected(rank);
    try {
      AgentTicket.show(ticket.agentWord(), socket.getOutputStream());
      rank.outbox.drainTo(new KeptOpen(socket));
      while (true) {
        listener.received(rank, FromRank.read(ControlFrames.next(in)));
      }
    } finally {
      rank.outbox.close();
      listener.disconnected(rank);
    }
  }

  @Override
  public void close() {
    guarded.close();
    sockets.values().forEach(Daemons::close);
  }

  /** A failed write must not close the socket: the rank's last messages may still be unread. */
  private static final class KeptOpen extends BufferedOutputStream {
    KeptOpen(Socket socket) throws IOException {
      super(socket.getOutputStream());
    }

    @Override
    public void close() {}
  }
}
