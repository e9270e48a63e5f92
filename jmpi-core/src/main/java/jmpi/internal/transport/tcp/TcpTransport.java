package jmpi.internal.transport.tcp;

import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Parking;
import jmpi.internal.kernel.Transport;
import jmpi.internal.tls.TlsIdentity;
import jmpi.internal.transport.ListenAddress;
import org.jspecify.annotations.Nullable;

/** Moves frames over TCP, driven by whichever thread calls it. It starts no thread of its own. */
public final class TcpTransport implements Transport {
  private record Listener(TcpAddress advertised, Acceptor acceptor) {}

  private final Job job;

  private final Patience patience;
  private final @Nullable TlsIdentity identity;
  private final IoLoop loop;
  private final List<Listener> listeners = new ArrayList<>();
  private final TcpAddress advertised;
  private final Poller poller;
  private final Chunk.Pool pool;
  private final Map<Integer, TcpLink> links = new HashMap<>();
  private final Parking parking = new SelectorParking();
  private boolean closed;

  /**
   * Starts to listen for these peers, as the settings {@code tcp.bind}, {@code tcp.ports} and
   * {@code encrypt} say.
   */
  public TcpTransport(Job job, int[] peers) {
    this(job, peers, Patience.of(job));
  }

  TcpTransport(Job job, int[] peers, Patience patience) {
    this.job = job;

    this.patience = patience;
    pool = new Chunk.Pool(job.size());
    identity = isEncrypted(job) ? new TlsIdentity() : null;
    loop = new IoLoop();
    try {
      advertised = listenFor(peers);
    } catch (MpiException e) {
      loop.close();
      throw e;
    }
    poller = new Poller(loop, this::tick);
  }

  /** The rank's place to sleep, which any of this transport's sockets wakes. */
  public Parking parking() {
    return parking;
  }

  @Override
  public byte[] address() {
    return advertised.encode();
  }

  /**
   * The advertised for peers that come later, who may need this rank to listen at a further
   * address.
   */
  public byte[] addressFor(int[] peers) {
    return listenFor(peers).encode();
  }

  @Override
  public Link link(int peer, byte[] encodedAddress, FrameSink sink) {
    return add(peer, job.rank() < peer, new Route(peer, decode(peer, encodedAddress), null), sink);
  }

  /**
   * The way to a rank of another job.
   *
   * @param peer this rank's id for it, from {@link Job#MOST_IDS}
   * @param number its id in its own job
   * @param winsCrossing true at exactly one of the two ends
   */
  public Link linkAcrossJobs(
      int peer,
      int number,
      String hostName,
      boolean winsCrossing,
      byte[] secret,
      byte[] encodedAddress,
      FrameSink sink) {
    TcpAddress theirs = decode(number, encodedAddress);
    Contact contact = new Contact(number, secret, hostName, theirs.addresses());
    return add(peer, winsCrossing, new Route(peer, theirs, contact), sink);
  }

  @Override
  public void drop(int peer) {
    TcpLink link = links.remove(peer);
    if (link != null) {
      link.drop();
    }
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
  public void close() {
    if (!closed) {
      closed = true;
      listeners.forEach(listener -> listener.acceptor().close());
      links.values().forEach(TcpLink::close);
      loop.close();
    }
  }

  private TcpAddress decode(int peer, byte[] encodedAddress) {
    TcpAddress theirs = TcpAddress.decode(peer, encodedAddress);
    if (theirs.fingerprint().length != advertised.fingerprint().length) {
      throw new MpiException(
          Kind.ARGUMENT,
          "ranks " + job.rank() + " and " + peer + " disagree on the setting encrypt");
    }
    return theirs;
  }

  private Link add(int peer, boolean winsCrossing, Route route, FrameSink sink) {
    TcpLink link = new TcpLink(peer, winsCrossing, route, poller, pool, sink);
    links.put(peer, link);
    return link;
  }

  private TcpAddress listenFor(int[] peers) {
    try {
      ListenAddress where = ListenAddress.of(job, peers);
      TcpAddress listening = listenAt(where, peers.length);
      for (int peer : peers) {
        if (peer >= Job.MOST_IDS) {
          return listening.with(where.forOtherJobs());
        }
      }
      return listening;
    } catch (IOException | MpiException e) {
      throw new MpiException(
          e instanceof MpiException refusal ? refusal.kind() : Kind.IO,
          "rank %d on %s cannot listen: %s"
              .formatted(job.rank(), job.hostName(job.rank()), e.getMessage()),
          e);
    }
  }

  private TcpAddress listenAt(ListenAddress where, int peers) throws IOException {
    for (Listener listener : listeners) {
      InetAddress address = listener.advertised().address();
      if (address.isAnyLocalAddress() || address.equals(where.address())) {
        return listener.advertised();
      }
    }
    ServerSocketChannel socket = where.listen(job.rank(), peers + Acceptor.MAX_STRANGERS);
    long mark = ThreadLocalRandom.current().nextLong();
    byte[] fingerprint = identity == null ? new byte[0] : identity.fingerprint();
    TcpAddress made =
        new TcpAddress(where.address(), socket.socket().getLocalPort(), mark, fingerprint);
    listeners.add(new Listener(made, new Acceptor(job, loop, patience, socket, mark, links)));
    return made;
  }

  private void tick(long now) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).acceptor().tick(now);
    }
  }

  /** A value that is not understood must never mean clear text. */
  public static boolean isEncrypted(Job job) {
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
    private final int peer;
    private final TcpAddress theirs;

    /** Null for a rank of this job, which knows best at the time of dialling. */
    private final @Nullable Contact known;

    Route(int peer, TcpAddress theirs, @Nullable Contact known) {
      this.peer = peer;
      this.theirs = theirs;
      this.known = known;
    }

    @Override
    public Contact contact() {
      return known != null
          ? known
          : new Contact(peer, job.secret(), job.hostName(peer), job.addressesOf(peer));
    }

    @Override
    public Dialer dialer(TcpLink link) {
      return new Dialer(job, loop, patience, link, theirs);
    }

    @Override
    public Wire wire(SocketChannel socket, Handshake.Role role) {
      return identity == null
          ? new Wire.Plain(socket)
          : new TlsWire(
              socket, identity.engine(theirs.fingerprint(), role == Handshake.Role.DIALER));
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
