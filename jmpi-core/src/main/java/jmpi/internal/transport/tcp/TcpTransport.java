package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Moves frames over TCP, driven by whichever thread calls it. It starts no thread of its own. */
public final class TcpTransport implements Transport {
  private final Job job;
  private final FrameSink sink;
  private final Patience patience;
  private final @Nullable TlsIdentity identity;
  private final IoLoop loop;
  private final Card card;
  private final Acceptor acceptor;
  private final Poller poller;
  private final Chunk.Pool pool = new Chunk.Pool();
  private final Map<Integer, TcpLink> links = new HashMap<>();
  private final Parking parking = new SelectorParking();
  private boolean closed;

  /**
   * Starts to listen, as the settings {@code tcp.bind}, {@code tcp.ports} and {@code encrypt} say.
   */
  public TcpTransport(Job job, FrameSink sink) {
    this(job, sink, Patience.DEFAULT);
  }

  TcpTransport(Job job, FrameSink sink, Patience patience) {
    this.job = job;
    this.sink = sink;
    this.patience = patience;
    identity = isEncrypted(job) ? new TlsIdentity() : null;
    loop = new IoLoop();
    try {
      ListenAddress where = ListenAddress.of(job);
      ServerSocketChannel listener = where.listen(job.rank(), job.size() + Acceptor.MAX_STRANGERS);
      long mark = ThreadLocalRandom.current().nextLong();
      byte[] fingerprint = identity == null ? new byte[0] : identity.fingerprint();
      card = new Card(where.address(), listener.socket().getLocalPort(), mark, fingerprint);
      acceptor = new Acceptor(job, loop, patience, listener, mark, links);
    } catch (IOException | MpiException e) {
      loop.close();
      throw new MpiException(
          e instanceof MpiException refusal ? refusal.kind() : Kind.IO,
          "rank %d on %s cannot listen: %s"
              .formatted(job.rank(), job.hostName(job.rank()), e.getMessage()),
          e);
    }
    poller = new Poller(loop, acceptor::tick);
  }

  /** The rank's place to sleep, which any of this transport's sockets wakes. */
  public Parking parking() {
    return parking;
  }

  @Override
  public byte[] card() {
    return card.encode();
  }

  @Override
  public Link link(int peer, byte[] encodedCard) {
    Card theirs = Card.decode(peer, encodedCard);
    if (theirs.fingerprint().length != card.fingerprint().length) {
      throw new MpiException(
          Kind.ARGUMENT,
          "ranks " + job.rank() + " and " + peer + " disagree on the setting encrypt");
    }
    return links.computeIfAbsent(
        peer, _ -> new TcpLink(job.rank(), peer, new Route(theirs), poller, pool, sink));
  }

  @Override
  public boolean pollsBySystemCall() {
    return true;
  }

  @Override
  public boolean poll() {
    return !closed && poller.poll();
  }

  @Override
  public boolean isDrained() {
    boolean drained = true;
    for (TcpLink link : links.values()) {
      drained &= link.isDrained();
    }
    return drained;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      acceptor.close();
      links.values().forEach(TcpLink::close);
      loop.close();
    }
  }

  /** A value that is not understood must never mean clear text. */
  private static boolean isEncrypted(Job job) {
    String value = job.setting("encrypt").orElse("false");
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "", "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default ->
          throw new MpiException(
              Kind.ARGUMENT, "the setting encrypt must be true or false, not '" + value + "'");
    };
  }

  private final class Route implements TcpLink.Connector {
    private final Card theirs;

    Route(Card theirs) {
      this.theirs = theirs;
    }

    @Override
    public Dialer dialer(TcpLink link) {
      return new Dialer(job, loop, patience, link, theirs);
    }

    @Override
    public Wire wire(SocketChannel socket, Handshake.Role role) {
      return identity == null
          ? new Wire.Plain(socket)
          : new TlsWire(socket, identity.engine(theirs.fingerprint(), role));
    }
  }

  private final class SelectorParking implements Parking {
    @Override
    public void park(long millis) {
      if (!closed) {
        poller.park(millis);
      }
    }

    @Override
    public void wake() {
      loop.wake();
    }

    @Override
    public void watch(SelectableChannel channel, Runnable drain) {
      try {
        loop.watch(channel, NioIoOps.READ, drain);
      } catch (IOException e) {
        throw new MpiException(Kind.IO, "rank " + job.rank() + " " + e.getMessage(), e);
      }
    }

    @Override
    public void close() {
      TcpTransport.this.close();
    }
  }
}
