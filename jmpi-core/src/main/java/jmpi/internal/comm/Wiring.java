package jmpi.internal.comm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Transport;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Directory.Identity;
import jmpi.internal.transport.MovableParking;
import jmpi.internal.transport.ofi.OfiTransport;
import jmpi.internal.transport.shm.Doorbell;
import jmpi.internal.transport.shm.SharedBlocks;
import jmpi.internal.transport.shm.SharedFiles;
import jmpi.internal.transport.shm.ShmTransport;
import jmpi.internal.transport.tcp.TcpTransport;
import jmpi.internal.transport.threads.Mailboxes;
import jmpi.internal.transport.threads.ThreadsTransport;
import org.jspecify.annotations.Nullable;

/**
 * Picks a transport for each peer and hands the links to the engine: those of the world at the
 * start, and others as ranks meet. Once the engine is open, only its owner may call it.
 */
final class Wiring {
  private enum Route {
    THREADS,
    SHM,
    TCP,
    OFI
  }

  private static final long MOST_UNEXPECTED_BYTES = 64 << 20;

  private final Job job;
  private final Engine engine;
  private final Directory directory;
  private final @Nullable LinkDecorator decorator;
  private final Settings settings;
  private final String wanted;
  private final boolean ofiWithinHost;
  private final long cores;
  private final MovableParking parking = new MovableParking();
  private final Doorbell doorbell = new Doorbell(parking);
  private final ThreadsTransport threads;
  private final SharedBlocks blocks;
  private @Nullable TcpTransport tcp;
  private @Nullable OfiTransport ofi;
  private int openings;
  private volatile boolean sharesMemory;

  Wiring(Job job, Engine engine, Directory directory, @Nullable LinkDecorator decorator) {
    this.decorator = decorator;
    this.job = job;
    this.engine = engine;
    this.directory = directory;
    this.blocks = new SharedBlocks(job);
    this.settings = new Settings(job);
    this.wanted = settings.choice("transport", "auto", "shm", "tcp", "threads", "ofi");
    this.ofiWithinHost = settings.choice("ofi.local", "false", "true").equals("true");
    if (wanted.equals("ofi") && TcpTransport.isEncrypted(job)) {
      throw new MpiException(Kind.ARGUMENT, "the transport ofi cannot encrypt; use tcp for that");
    }
    this.cores = coresToSpinOn();
    Mailboxes mailboxes = job.sharedInJvm(Mailboxes.class, Mailboxes::new);
    this.threads = new ThreadsTransport(job.rank(), mailboxes, parking, engine.peers);
  }

  /** Swaps addresses with the world, and starts the engine. */
  void connect(int[] world) {
    try {
      Opening opening = new Opening(world);

      List<byte[]> addresses = job.exchange(opening.address());
      for (int rank = 0; rank < world.length; rank++) {
        opening.link(world[rank], addresses.get(rank), new byte[0]);
      }
      refit();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    engine.open();
  }

  /** Fits the way of waiting to the peers that are there now. */
  void refit() {
    engine.waitIn(parking, neighbours(new int[0]) > cores);
  }

  /** Any thread may call it. */
  MemorySegment allocate(long bytes) {
    return sharesMemory ? blocks.allocate(bytes) : Arena.ofAuto().allocate(bytes, Long.BYTES);
  }

  boolean hasMetOthers() {
    return openings > 1;
  }

  /** Any thread but the engine's owner may call it. */
  void close() {
    engine.close(new Failure(Kind.CLOSED, "the library has been closed"));
    blocks.close();
    doorbell.close();
    parking.close();
  }

  private long coresToSpinOn() {
    return switch (settings.choice("wait", "auto", "spin", "yield")) {
      case "spin" -> Long.MAX_VALUE;
      case "yield" -> 0;
      default -> settings.number("host.cores", Runtime.getRuntime().availableProcessors());
    };
  }

  /** How many of the present peers and of these are on this host. */
  private int neighbours(int[] coming) {
    int count = 0;
    for (int peer : engine.peers.present()) {
      count += isNeighbour(peer) ? 1 : 0;
    }
    for (int peer : coming) {
      count += isNeighbour(peer) ? 1 : 0;
    }
    return count;
  }

  private boolean isNeighbour(int peer) {
    return directory.hostOf(peer) == job.hostOf(job.rank());
  }

  private Route route(int peer) {
    if (peer == job.rank()) {
      return Route.THREADS;
    }
    if (wanted.equals("ofi") && !Directory.isForeign(peer)) {
      return ofiWithinHost || !isNeighbour(peer) ? Route.OFI : Route.SHM;
    }
    if (!isNeighbour(peer) || wanted.equals("tcp")) {
      return Route.TCP;
    }
    if (wanted.equals("threads")) {
      return job.sharesJvmWith(peer) ? Route.THREADS : Route.TCP;
    }
    return Route.SHM;
  }

  /** What this rank opens for some peers that it does not know yet. */
  final class Opening {
    private final Map<Route, Transport> transports = new EnumMap<>(Route.class);
    private final Map<Route, byte[]> addresses = new EnumMap<>(Route.class);
    private final int[] strangers;
    private final long allowance;
    private final int population;

    Opening(int[] peers) {
      int serial = openings++;
      strangers = among(peers, null);
      Arrays.sort(strangers);
      population = neighbours(strangers);
      long budget = Math.min(MOST_UNEXPECTED_BYTES, Runtime.getRuntime().maxMemory() / 8);
      allowance =
          settings.bytes("unexpected.bytes", budget)
              / (engine.peers.present().size() + strangers.length);
      transports.put(Route.THREADS, threads);
      openTcp(among(strangers, Route.TCP));
      openOfi(among(strangers, Route.OFI));
      openShm(among(strangers, Route.SHM), serial);
    }

    /**
     * The allowance, the host's cores, whether it is oversubscribed, and each route's length and
     * bytes.
     */
    byte[] address() {
      int length = 2 * Long.BYTES + 1 + Route.values().length * Integer.BYTES;
      for (byte[] part : addresses.values()) {
        length += part.length;
      }
      ByteBuffer address = ByteBuffer.allocate(length).putLong(allowance).putLong(cores);
      address.put(population > cores ? (byte) 1 : 0);
      for (Route route : Route.values()) {
        byte[] part = addresses.getOrDefault(route, new byte[0]);
        address.putInt(part.length).put(part);
      }
      return address.array();
    }

    /**
     * Takes a peer's allowance, and links it unless it is known by now. The secret counts only if
     * it is of another job.
     */
    void link(int peer, byte[] theirAddress, byte[] secret) {
      ByteBuffer address = ByteBuffer.wrap(theirAddress);
      long theirAllowance = address.getLong();
      directory.noteLoad(peer, address.getLong(), address.get() != 0);
      if (engine.peers.hasFailed(peer)) {
        return;
      }
      engine.peers.allow(peer, theirAllowance, allowance);
      if (!engine.peers.isKnown(peer)) {
        Link link = linkTo(peer, address, secret);
        engine.peers.connect(peer, decorator == null ? link : decorator.decorate(peer, link));
      }
    }

    /** Tells the peers that have not seen this address of their smaller share. */
    void limitOthers() {
      engine.peers.allowAtMost(allowance);
    }

    private Link linkTo(int peer, ByteBuffer address, byte[] secret) {
      Route route = route(peer);
      byte[] part = part(address, route);
      if (part.length == 0 && route != Route.THREADS) {
        throw new MpiException(
            Kind.STATE, directory.describe(peer) + " offers rank " + job.rank() + " no " + route);
      }
      if (!Directory.isForeign(peer)) {
        return Objects.requireNonNull(transports.get(route))
            .link(peer, part, engine.peers.sink(peer));
      }
      Identity them = directory.foreigner(peer);
      return Objects.requireNonNull(tcp)
          .linkAcrossJobs(
              peer,
              them.number(),
              them.hostName(),
              directory.self().isBefore(them),
              secret,
              part,
              engine.peers.sink(peer));
    }

    /** The peers that are not known, and if a route is given, take it. */
    private int[] among(int[] peers, @Nullable Route route) {
      int[] chosen = new int[peers.length];
      int count = 0;
      for (int peer : peers) {
        if (!engine.peers.isKnown(peer) && (route == null || route(peer) == route)) {
          chosen[count++] = peer;
        }
      }
      return Arrays.copyOf(chosen, count);
    }

    private void openTcp(int[] peers) {
      if (peers.length == 0) {
        return;
      }
      if (tcp == null) {
        if (wanted.equals("ofi")) {
          job.notice("ranks reach another job over TCP, also with --transport ofi");
        }
        tcp = new TcpTransport(job, peers);
        engine.peers.add(tcp);
        parking.moveTo(tcp.parking());
      }
      transports.put(Route.TCP, tcp);
      addresses.put(Route.TCP, tcp.addressFor(peers));
    }

    private void openOfi(int[] peers) {
      if (peers.length == 0) {
        return;
      }
      if (ofi == null || !ofi.isReachableBy(peers)) {
        ofi = OfiTransport.open(job, peers);
        engine.peers.add(ofi);
        parking.limitSleeps(OfiTransport.LONGEST_SLEEP_MILLIS);
      }
      transports.put(Route.OFI, ofi);
      addresses.put(Route.OFI, ofi.address());
    }

    private void openShm(int[] peers, int serial) {
      if (peers.length == 0) {
        return;
      }
      // Half, to leave room for shared windows and for other jobs.
      long room = SharedFiles.folders(job).getFirst().toFile().getTotalSpace() / 2;
      long share = settings.bytes("shm.bytes", room > 0 ? room : Long.MAX_VALUE) / population;
      long bytes = share / (population - 1) * peers.length;
      ShmTransport shm = new ShmTransport(job, peers, serial, bytes, doorbell, blocks);
      engine.peers.add(shm);
      sharesMemory = true;
      transports.put(Route.SHM, shm);
      addresses.put(Route.SHM, shm.address());
    }
  }

  private static byte[] part(ByteBuffer address, Route wanted) {
    byte[] part = {};
    for (Route route : Route.values()) {
      part = new byte[address.getInt()];
      address.get(part);
      if (route == wanted) {
        break;
      }
    }
    return part;
  }
}
