package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import jmpi.internal.bootstrap.Job;
import org.jspecify.annotations.Nullable;

/** Lets this rank's peers in through the listening socket, and drops everybody else. */
final class Acceptor implements AutoCloseable {
  /** Unproven connections beyond one for each rank. Past this the oldest is dropped. */
  static final int MAX_STRANGERS = 128;

  /** So that a flood of connections cannot keep the rank from its messages. */
  private static final int ACCEPTS_AT_ONCE = 16;

  private final Job job;
  private final IoLoop loop;
  private final Patience patience;
  private final ServerSocketChannel listener;
  private final long mark;
  private final Map<Integer, TcpLink> links;
  private final IoLoop.Watch watch;
  private final SequencedSet<Visitor> visitors = new LinkedHashSet<>();

  Acceptor(
      Job job,
      IoLoop loop,
      Patience patience,
      ServerSocketChannel listener,
      long mark,
      Map<Integer, TcpLink> links)
      throws IOException {
    this.job = job;
    this.loop = loop;
    this.patience = patience;
    this.listener = listener;
    this.mark = mark;
    this.links = links;
    watch = loop.watch(listener, NioIoOps.ACCEPT, this::accept);
  }

  /** Drops the visitors that were overdue at this time. */
  void tick(long now) {
    while (!visitors.isEmpty()
        && now - visitors.getFirst().startNanos > patience.stranger().toNanos()) {
      dropOldest();
    }
  }

  @Override
  public void close() {
    watch.close();
    while (!visitors.isEmpty()) {
      dropOldest();
    }
  }

  private void accept() {
    try {
      for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        SocketChannel socket = listener.accept();
        if (socket == null) {
          return;
        }
        greet(socket);
      }
    } catch (IOException e) {
      // Most likely there are no file descriptors left. The connection stays in the backlog.
      if (visitors.isEmpty()) {
        String host = job.hostName(job.rank());
        job.notice("a rank on " + host + " cannot accept a connection: " + e.getMessage());
      } else {
        dropOldest();
      }
    }
  }

  private void greet(SocketChannel socket) {
    if (visitors.size() >= Math.max(job.size(), links.size()) + MAX_STRANGERS) {
      dropOldest();
    }
    try {
      Visitor visitor = new Visitor(socket);
      visitors.add(visitor);
      visitor.resume();
    } catch (IOException e) {
      // The visitor left at once, and its socket is closed.
    }
  }

  private void dropOldest() {
    visitors.removeFirst().watch.close();
  }

  private final class Visitor extends Handshake {
    Visitor(SocketChannel socket) throws IOException {
      super(loop, socket, job.secret());
    }

    @Override
    void advance() throws IOException {
      if (greeting.hasRemaining()) {
        send(greeting.putInt(PROTOCOL).putLong(mark).put(nonce()).array());
        prepareProofs();
      }
      if (!receive(claim) || !receive(proof)) {
        return;
      }
      TcpLink link = provenLink();
      if (link == null || claim.getInt(Integer.BYTES) != job.rank()) {
        // A proof that is plainly wrong tells a rank of another job not to try again.
        send(new byte[PROOF_BYTES]);
        throw new ProtocolException("not a rank of this job");
      }
      visitors.remove(this);
      link.visit(this);
    }

    /**
     * Ranks of several jobs may have the claimed number, and only their secrets tell them apart.
     */
    private @Nullable TcpLink provenLink() {
      int number = claim.getInt(0);
      TcpLink ofOwnJob = number < Job.MOST_IDS ? links.get(number) : null;
      if (ofOwnJob != null && isProvedBy(Role.DIALER)) {
        return ofOwnJob;
      }
      for (TcpLink link : links.values()) {
        if (link.peer() >= Job.MOST_IDS && link.contact().number() == number) {
          useSecret(link.contact().secret());
          if (isProvedBy(Role.DIALER)) {
            return link;
          }
        }
      }
      return null;
    }

    @Override
    void failed(IOException cause) {
      visitors.remove(this);
    }
  }
}
