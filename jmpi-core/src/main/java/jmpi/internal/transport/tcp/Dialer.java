package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.transport.ListenAddress;

/**
 * Connects to one peer. An address that fails or is slow is joined by the next, and the first to
 * finish its handshake wins: silence may mean a firewall, but also a peer that is paused.
 */
final class Dialer {
  /** How often to come back to a peer that greeted us, but dropped us as a stranger. */
  private static final int REDIALS = 16;

  private final Job job;
  private final IoLoop loop;
  private final Patience patience;
  private final TcpLink link;
  private final Contact contact;
  private final TcpAddress advertised;
  private final ArrayDeque<InetAddress> untried;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Set<String> failures = new LinkedHashSet<>();
  private int redials;

  Dialer(Job job, IoLoop loop, Patience patience, TcpLink link, TcpAddress advertised) {
    this.job = job;
    this.loop = loop;
    this.patience = patience;
    this.link = link;
    this.contact = link.contact();
    this.advertised = advertised;
    boolean anywhere = advertised.address().isAnyLocalAddress();
    untried = new ArrayDeque<>(anywhere ? contact.addresses() : List.of(advertised.address()));
  }

  /** Ends the attempts that were overdue at this time, and starts the one that is due. */
  void tick(long now) {
    for (Attempt attempt : List.copyOf(attempts)) {
      Duration limit = attempt.socket.isConnected() ? patience.answer() : patience.connect();
      if (now - attempt.startNanos > limit.toNanos()) {
        attempt.fail(new IOException("no answer in " + limit.toSeconds() + " s"));
      }
    }
    while (!untried.isEmpty() && isNextDue(now)) {
      dial(untried.remove());
    }
  }

  boolean hasGivenUp() {
    return attempts.isEmpty() && untried.isEmpty();
  }

  String failure() {
    String reasons = failures.isEmpty() ? "no address is known" : String.join("; ", failures);
    return "cannot connect to port %d on %s (%s)"
        .formatted(advertised.port(), contact.hostName(), reasons);
  }

  void cancel() {
    untried.clear();
    attempts.forEach(attempt -> attempt.watch.close());
    attempts.clear();
  }

  private boolean isNextDue(long now) {
    return attempts.isEmpty()
        || now - attempts.getLast().startNanos > patience.headStart().toNanos();
  }

  private void dial(InetAddress address) {
    try {
      Attempt attempt = new Attempt(address);
      attempts.add(attempt);
      attempt.connect();
    } catch (IOException | UnsupportedOperationException e) {
      note(address, e);
    }
  }

  private void note(InetAddress address, Exception failure) {
    failures.add(address.getHostAddress() + ": " + failure.getMessage());
  }

  private final class Attempt extends Handshake {
    private final InetAddress address;
    private boolean greeted;

    Attempt(InetAddress address) throws IOException {
      super(loop, SocketChannel.open(ListenAddress.familyOf(address)), contact.secret());
      this.address = address;
    }

    void connect() {
      try {
        if (!socket.connect(new InetSocketAddress(address, advertised.port()))) {
          watch.await(NioIoOps.CONNECT);
        }
        claim.putInt(job.rank()).putInt(contact.number()).put(nonce());
        prepareProofs();
      } catch (IOException e) {
        fail(e);
      }
    }

    @Override
    void advance() throws IOException {
      if (!socket.finishConnect()) {
        return;
      }
      watch.await(NioIoOps.READ);
      if (!greeted && receive(greeting)) {
        if (greeting.getInt(0) != PROTOCOL
            || greeting.getLong(Integer.BYTES) != advertised.mark()) {
          throw new ProtocolException("another program answers there");
        }
        greeted = true;
        ByteBuffer message = ByteBuffer.allocate(CLAIM_BYTES + PROOF_BYTES);
        send(message.put(claim.array()).put(proofOf(Role.DIALER)).array());
      }
      if (greeted && receive(proof)) {
        if (!isProvedBy(Role.ACCEPTOR)) {
          throw new ProtocolException("it does not share this job's secret");
        }
        attempts.remove(this);
        link.open(this, Role.DIALER);
      }
    }

    @Override
    void failed(IOException cause) {
      attempts.remove(this);
      note(address, cause);
      boolean overdue = System.nanoTime() - startNanos > patience.answer().toNanos();
      if (greeted && !overdue && !(cause instanceof ProtocolException) && redials++ < REDIALS) {
        untried.addFirst(address);
      }
    }
  }
}
