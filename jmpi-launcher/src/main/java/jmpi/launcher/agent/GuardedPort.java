package jmpi.launcher.agent;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import jmpi.internal.control.AgentTicket;
import jmpi.launcher.protocol.Daemons;

/**
 * A listening port that lets in only those who show a word. Strangers are dropped, and the oldest
 * of those who say nothing make room for new callers, so they cannot use up threads or the port.
 */
final class GuardedPort implements AutoCloseable {
  private static final int MAX_WAITING = 256;
  private static final long RETRY_MILLIS = 10;

  /** Serves a caller who has shown the word, on a thread of its own. */
  interface Guest {
    void serve(Socket socket) throws IOException, InterruptedException;
  }

  private final ServerSocket server;
  private final String word;
  private final SequencedSet<Socket> waiting = new LinkedHashSet<>();

  GuardedPort(ServerSocket server, String word) {
    this.server = server;
    this.word = word;
  }

  void open(Guest guest) {
    Daemons.start("jmpi-guarded-port", () -> acceptAll(guest));
  }

  int port() {
    return server.getLocalPort();
  }

  private void acceptAll(Guest guest) throws InterruptedException {
    while (!server.isClosed()) {
      try {
        Socket socket = server.accept();
        addWaiting(socket);
        Daemons.start("jmpi-guest", () -> admit(socket, guest));
      } catch (IOException e) {
        Thread.sleep(RETRY_MILLIS); // Closed, or out of file descriptors for now.
      }
    }
  }

  private void admit(Socket socket, Guest guest) throws InterruptedException {
    try (socket) {
      try {
        AgentTicket.expect(word, socket.getInputStream());
      } finally {
        removeWaiting(socket);
      }
      socket.setTcpNoDelay(true);
      guest.serve(socket);
    } catch (IOException ignored) {
      // A stranger, or a caller who has gone: the job goes on.
    }
  }

  private synchronized void addWaiting(Socket socket) {
    waiting.add(socket);
    if (waiting.size() > MAX_WAITING) {
      Daemons.close(waiting.removeFirst());
    }
  }

  private synchronized void removeWaiting(Socket socket) {
    waiting.remove(socket);
  }

  @Override
  public synchronized void close() {
    Daemons.close(server);
    waiting.forEach(Daemons::close);
  }
}
