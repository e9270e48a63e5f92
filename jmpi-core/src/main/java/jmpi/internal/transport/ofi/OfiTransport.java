package jmpi.internal.transport.ofi;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import javax.crypto.Mac;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Transport;
import jmpi.internal.transport.ListenAddress;
import org.jspecify.annotations.Nullable;

/** Moves frames over one libfabric endpoint, driven by whichever thread calls it. */
public final class OfiTransport implements Transport {
  /** Not every provider has anything to wait on, so a rank must look this often while it sleeps. */
  public static final long LONGEST_SLEEP_MILLIS = 1;

  /** A provider may need several polls for one packet, and other peers may send for ever. */
  private static final int QUIET_POLLS_AT_DROP = 16;

  private static final int MOST_POLLS_AT_DROP = 100_000;

  final int rank;
  final Endpoint endpoint;
  final Buffers buffers;
  long polls;

  private final Job job;
  private final Arena arena;
  private final Patience patience;
  private final Mac mac;
  private final OfiAddress own;
  private final boolean onLoopback;
  private final boolean usesSockets;
  private final Endpoint.Completions completions = new Dispatcher();
  private final ArrayDeque<OfiLink> retrying = new ArrayDeque<>();

  /** By peer id. */
  private @Nullable OfiLink[] links = {};

  private long tickedNanos = System.nanoTime();
  private boolean closed;

  /** Opens an endpoint that these peers can reach, or says what this host lacks for that. */
  public static OfiTransport open(Job job, int[] peers) {
    try {
      ListenAddress where = ListenAddress.of(job, peers);
      Map<String, String> ports =
          where.lowPort() == 0
              ? Map.of()
              : Map.of(
                  "FI_TCP_PORT_LOW_RANGE", Integer.toString(where.lowPort()),
                  "FI_TCP_PORT_HIGH_RANGE", Integer.toString(where.highPort()));
      return SignalGuard.around(
          () -> {
            try (Libfabric library = new Libfabric(ports)) {
              Provider provider = ProviderChoice.among(library, job, peers, where.address());
              // The tcp provider listens long after it binds, and so may lose its port to a rank
              // that chose the same. That one is passed over the next time.
              for (int port = where.lowPort(); ; port++) {
                try {
                  return new OfiTransport(job, peers.length, library, provider);
                } catch (MpiException e) {
                  String taken = library.explain(Fi.FI_EADDRINUSE);
                  if (port == where.highPort() || !String.valueOf(e.getMessage()).contains(taken)) {
                    throw e;
                  }
                }
              }
            }
          });
    } catch (IOException | MpiException e) {
      throw new MpiException(
          e instanceof MpiException refusal ? refusal.kind() : Kind.IO,
          "rank %d on %s cannot use libfabric: %s"
              .formatted(job.rank(), job.hostName(job.rank()), e.getMessage()),
          e);
    }
  }

  private OfiTransport(Job job, int peers, Libfabric library, Provider provider) {
    this.job = job;
    rank = job.rank();
    patience = Patience.of(job);
    mac = Tokens.keyedWith(job.secret());
    onLoopback = ProviderChoice.isLoopback(provider);
    usesSockets = provider.usesSockets();
    arena = Arena.ofShared();
    try {
      endpoint = Endpoint.open(library, provider, peers, arena);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
    buffers = new Buffers(endpoint, arena);
    long nonce = new SecureRandom().nextLong();
    own =
        new OfiAddress(
            provider.name(), provider.protocol(), provider.addressFormat(), nonce, endpoint.name);
    try {
      postReceives();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Whether peers that come later can reach this endpoint, or need another. */
  public boolean isReachableBy(int[] peers) {
    return !onLoopback || ListenAddress.isLocal(job, peers);
  }

  @Override
  public byte[] address() {
    return own.encode();
  }

  @Override
  public Link link(int peer, byte[] address, FrameSink sink) {
    OfiAddress theirs = OfiAddress.decode(address);
    if (!own.speaksTo(theirs)) {
      throw new MpiException(
          Kind.STATE,
          ("libfabric's provider %s on %s cannot talk to its provider %s on %s; set FI_PROVIDER,"
                  + " and give all hosts one version of libfabric and of IP")
              .formatted(
                  own.provider(), job.hostName(rank), theirs.provider(), job.hostName(peer)));
    }
    Tokens tokens = Tokens.between(mac, rank, own.nonce(), peer, theirs.nonce());
    OfiLink link = new OfiLink(this, endpoint.resolve(theirs.name()), tokens, sink);
    if (peer >= links.length) {
      links = Arrays.copyOf(links, Math.max(peer + 1, 2 * links.length));
    }
    links[peer] = link;
    return link;
  }

  @Override
  public boolean poll() {
    if (closed) {
      return false;
    }
    polls++;
    // Not as each is emptied, since an answer to its frames would wait for that.
    postReceives();
    boolean any = endpoint.poll(completions);
    if (!any) {
      tickIfDue();
    }
    for (int left = retrying.size(); left > 0; left--) {
      any |= retrying.remove().retry();
    }
    return any;
  }

  @Override
  public boolean pollsBySystemCall() {
    return usesSockets;
  }

  /** The peer's address stays known, since removing one that a transfer uses is undefined. */
  @Override
  public void drop(int peer) {
    OfiLink link = linkTo(peer);
    if (link != null) {
      int quiet = 0;
      for (int i = 0; i < MOST_POLLS_AT_DROP && quiet < QUIET_POLLS_AT_DROP; i++) {
        quiet = poll() ? 0 : quiet + 1;
      }
      links[peer] = null;
      link.close();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      for (OfiLink link : links) {
        if (link != null) {
          link.close();
        }
      }
      if (usesSockets && buffers.readsUnderWay > 0) {
        // libfabric 1.17 crashes if it closes an endpoint that has half of a read's answer. So the
        // endpoint and its buffers stay until the process ends.
        return;
      }
      endpoint.stop();
      buffers.unregister();
      endpoint.close();
      arena.close();
    }
  }

  void retry(OfiLink link) {
    retrying.add(link);
  }

  private @Nullable OfiLink linkTo(int peer) {
    return peer >= 0 && peer < links.length ? links[peer] : null;
  }

  private void tickIfDue() {
    long now = System.nanoTime();
    if (now - tickedNanos < Patience.TICK_NANOS) {
      return;
    }
    tickedNanos = now;
    for (OfiLink link : links) {
      if (link != null) {
        link.tick(patience);
      }
    }
  }

  private void postReceives() {
    for (Buffer buffer; (buffer = buffers.receives.take()) != null; ) {
      long status = endpoint.receive(buffer);
      if (status != 0) {
        buffers.receives.give(buffer);
        if (status != -Fi.FI_EAGAIN) {
          endpoint.library.check("fi_recv", status);
        }
        return;
      }
    }
  }

  private final class Dispatcher implements Endpoint.Completions {
    /** A failure that names no link, such as an injected packet's, shows as a missing packet. */
    @Override
    public void completed(long context, long length, long error) {
      Buffer buffer = buffers.withContext(context);
      if (buffer == null) {
        return;
      }
      if (buffer.pool == buffers.imports) {
        buffers.readsUnderWay--;
      }
      OfiLink link = buffer.link;
      if (buffer.pool == buffers.receives) {
        buffers.receives.give(buffer);
        if (length >= Packet.HEADER) {
          long word = buffer.memory.getWord(Packet.SENDER_AND_FLAGS, Long.BYTES);
          OfiLink sender = linkTo(Packet.high(word));
          if (sender != null) {
            sender.receive(buffer.memory, (int) length, (int) word);
          }
        }
      } else if (link == null) {
        buffer.pool.recover(buffer);
      } else if (buffer.pool == buffers.sends) {
        link.onSent(buffer, error);
      } else {
        link.onRead(buffer, error);
      }
    }
  }
}
