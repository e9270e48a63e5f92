package jmpi.internal.runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Renumbering;
import jmpi.internal.messaging.Directory;
import jmpi.internal.messaging.Directory.Identity;
import jmpi.internal.messaging.Scope;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.MovableParking;
import jmpi.internal.transport.Transport;
import jmpi.internal.transport.shm.Doorbell;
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
    TCP
  }

  private static final long MOST_UNEXPECTED_BYTES = 64 << 20;

  private final Job job;
  private final Engine engine;
  private final Directory directory;
  private final Settings settings;
  private final String wanted;
  private final long cores;
  private final MovableParking parking = new MovableParking();
  private final Doorbell doorbell = new Doorbell(parking);
  private final ThreadsTransport threads;
  private @Nullable TcpTransport tcp;
  private int hookups;

  Wiring(Job job, Engine engine, Directory directory) {
    this.job = job;
    this.engine = engine;
    this.directory = directory;
    this.settings = new Settings(job);
    this.wanted = settings.choice("transport", "auto", "shm", "tcp", "threads");
    this.cores = coresToSpinOn();
    Mailboxes mailboxes = job.sharedInJvm(Mailboxes.class, Mailboxes::new);
    this.threads = new ThreadsTransport(job.rank(), mailboxes, engine, parking);
  }

  /** Swaps cards with the world, and starts the engine. */
  void connect(int[] world) {
    try {
      Hookup hookup = new Hookup(world);
      engine.peers().add(threads);
      List<byte[]> cards = job.exchange(hookup.card());
      for (int rank = 0; rank < world.length; rank++) {
        hookup.link(world[rank], cards.get(rank), new byte[0]);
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
    engine.restIn(parking, neighbours(new int[0]) > cores);
  }

  boolean hasMetOthers() {
    return hookups > 1;
  }

  /** Any thread but the engine's owner may call it. */
  void close() {
    engine.close();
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
    for (int peer : engine.peers().present()) {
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
    if (!isNeighbour(peer) || wanted.equals("tcp")) {
      return Route.TCP;
    }
    if (wanted.equals("threads")) {
      return job.sharesJvmWith(peer) ? Route.THREADS : Route.TCP;
    }
    return Route.SHM;
  }

  /** What this rank opens for some peers that it does not know yet. */
  final class Hookup {
    private final Map<Route, Transport> transports = new EnumMap<>(Route.class);
    private final Map<Route, byte[]> cards = new EnumMap<>(Route.class);
    private final int[] strangers;
    private final long allowance;
    private final int population;

    Hookup(int[] peers) {
      int serial = hookups++;
      strangers = among(peers, null);
      Arrays.sort(strangers);
      population = neighbours(strangers);
      long budget = Math.min(MOST_UNEXPECTED_BYTES, Runtime.getRuntime().maxMemory() / 8);
      allowance =
          settings.bytes("unexpected.bytes", budget)
              / (engine.peers().present().size() + strangers.length);
      transports.put(Route.THREADS, threads);
      openTcp(among(strangers, Route.TCP));
      openShm(among(strangers, Route.SHM), serial);
    }

    /**
     * The allowance, the host's cores, whether it is crowded, and each route's length and bytes.
     */
    byte[] card() {
      int length = 2 * Long.BYTES + 1 + Route.values().length * Integer.BYTES;
      for (byte[] part : cards.values()) {
        length += part.length;
      }
      ByteBuffer card = ByteBuffer.allocate(length).putLong(allowance).putLong(cores);
      card.put(population > cores ? (byte) 1 : 0);
      for (Route route : Route.values()) {
        byte[] part = cards.getOrDefault(route, new byte[0]);
        card.putInt(part.length).put(part);
      }
      return card.array();
    }

    /** Links a peer unless it is known by now. The secret counts only if it is of another job. */
    void link(int peer, byte[] theirCard, byte[] secret) {
      ByteBuffer card = ByteBuffer.wrap(theirCard);
      long theirAllowance = card.getLong();
      directory.noteLoad(peer, card.getLong(), card.get() != 0);
      if (!engine.peers().isKnown(peer)) {
        engine.peers().add(peer, linkTo(peer, card, secret), theirAllowance, allowance);
      }
    }

    private Link linkTo(int peer, ByteBuffer card, byte[] secret) {
      Route route = route(peer);
      byte[] part = part(card, route);
      if (part.length == 0 && route != Route.THREADS) {
        throw new MpiException(
            Kind.STATE, directory.describe(peer) + " offers rank " + job.rank() + " no " + route);
      }
      if (!Directory.isForeign(peer)) {
        return Objects.requireNonNull(transports.get(route)).link(peer, part);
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
              new Renumbering(engine, Scope::isCollective));
    }

    /** The peers that are not known, and if a route is given, take it. */
    private int[] among(int[] peers, @Nullable Route route) {
      int[] chosen = new int[peers.length];
      int count = 0;
      for (int peer : peers) {
        if (!engine.peers().isKnown(peer) && (route == null || route(peer) == route)) {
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
        tcp = new TcpTransport(job, peers, engine);
        engine.peers().add(tcp);
        parking.moveTo(tcp.parking());
      }
      transports.put(Route.TCP, tcp);
      cards.put(Route.TCP, tcp.cardFor(peers));
    }

    private void openShm(int[] peers, int serial) {
      if (peers.length == 0) {
        return;
      }
      // Half, to leave room for shared windows and for other jobs.
      long room = SharedFiles.folders(job).getFirst().toFile().getTotalSpace() / 2;
      long share = settings.bytes("shm.bytes", room > 0 ? room : Long.MAX_VALUE) / population;
      long bytes = share / (population - 1) * peers.length;
      ShmTransport shm = new ShmTransport(job, peers, serial, bytes, engine, doorbell);
      engine.peers().add(shm);
      transports.put(Route.SHM, shm);
      cards.put(Route.SHM, shm.card());
    }
  }

  private static byte[] part(ByteBuffer card, Route wanted) {
    byte[] part = {};
    for (Route route : Route.values()) {
      part = new byte[card.getInt()];
      card.get(part);
      if (route == wanted) {
        break;
      }
    }
    return part;
  }
}
