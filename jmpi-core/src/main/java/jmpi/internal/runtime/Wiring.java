package jmpi.internal.runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.engine.Engine;
import jmpi.internal.messaging.Endpoint;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.SelectorParking;
import jmpi.internal.transport.Transport;
import jmpi.internal.transport.shm.SharedFiles;
import jmpi.internal.transport.shm.ShmTransport;
import jmpi.internal.transport.tcp.TcpTransport;
import jmpi.internal.transport.threads.Mailboxes;
import jmpi.internal.transport.threads.ThreadsTransport;

/** Picks a transport for each peer, swaps cards with all, and hands the links to a new engine. */
final class Wiring {
  private enum Route {
    THREADS,
    SHM,
    TCP
  }

  private static final long MOST_UNEXPECTED_BYTES = 64 << 20;

  private final Job job;
  private final Settings settings;
  private final Engine engine;
  private final Route[] routes;
  private final Map<Route, Transport> transports = new EnumMap<>(Route.class);

  private Wiring(Job job) {
    this.job = job;
    this.settings = new Settings(job);
    this.engine = new Engine(job.rank());
    this.routes = new Route[job.size()];
    String wanted = settings.choice("transport", "auto", "shm", "tcp", "threads");
    for (int peer = 0; peer < routes.length; peer++) {
      routes[peer] = route(peer, wanted);
    }
  }

  static Endpoint connect(Job job) {
    Wiring wiring = new Wiring(job);
    try {
      return wiring.connect();
    } catch (RuntimeException e) {
      wiring.transports.values().forEach(Transport::close);
      throw e;
    }
  }

  private Endpoint connect() {
    Parking parking = openTransports();
    long budget = Math.min(MOST_UNEXPECTED_BYTES, Runtime.getRuntime().maxMemory() / 8);
    long allowance = settings.bytes("unexpected.bytes", budget) / job.size();
    boolean crowded = isCrowded();
    boolean anyCrowded = false;
    List<byte[]> cards = job.exchange(card(allowance, crowded));
    for (int peer = 0; peer < routes.length; peer++) {
      ByteBuffer card = ByteBuffer.wrap(cards.get(peer));
      long peerAllowance = card.getLong();
      anyCrowded |= card.get() != 0;
      Transport transport = Objects.requireNonNull(transports.get(routes[peer]));
      engine.addPeer(transport.link(peer, part(card, routes[peer])), peerAllowance, allowance);
    }
    for (Transport transport : transports.values()) {
      engine.add(transport);
    }
    engine.open(parking, crowded);
    return new Endpoint(job, engine, anyCrowded);
  }

  private Route route(int peer, String wanted) {
    if (peer == job.rank()) {
      return Route.THREADS;
    }
    if (job.hostOf(peer) != job.hostOf(job.rank()) || wanted.equals("tcp")) {
      return Route.TCP;
    }
    if (wanted.equals("threads")) {
      return job.sharesJvmWith(peer) ? Route.THREADS : Route.TCP;
    }
    return Route.SHM;
  }

  private Parking openTransports() {
    List<Route> used = Arrays.asList(routes);
    Parking parking = used.contains(Route.TCP) ? openTcp() : new SelectorParking();
    if (used.contains(Route.SHM)) {
      // Half, to leave room for shared windows and for other jobs.
      long room = SharedFiles.folders(job).getFirst().toFile().getTotalSpace() / 2;
      long hostBytes = settings.bytes("shm.bytes", room > 0 ? room : Long.MAX_VALUE);
      transports.put(Route.SHM, new ShmTransport(job, ranksOnHost(), hostBytes, engine, parking));
    }
    Mailboxes mailboxes = job.sharedInJvm(Mailboxes.class, Mailboxes::new);
    transports.put(Route.THREADS, new ThreadsTransport(job.rank(), mailboxes, engine, parking));
    return parking;
  }

  private Parking openTcp() {
    TcpTransport tcp = new TcpTransport(job, engine);
    transports.put(Route.TCP, tcp);
    return tcp.parking();
  }

  private int[] ranksOnHost() {
    int[] ranks = new int[job.size()];
    int count = 0;
    for (int peer = 0; peer < ranks.length; peer++) {
      if (job.hostOf(peer) == job.hostOf(job.rank())) {
        ranks[count++] = peer;
      }
    }
    return Arrays.copyOf(ranks, count);
  }

  private boolean isCrowded() {
    String waiting = settings.choice("wait", "auto", "spin", "yield");
    if (!waiting.equals("auto")) {
      return waiting.equals("yield");
    }
    int cores = Runtime.getRuntime().availableProcessors();
    return ranksOnHost().length > settings.number("host.cores", cores);
  }

  /** A card is the allowance, whether the host is crowded, then each route's length and bytes. */
  private byte[] card(long allowance, boolean crowded) {
    byte[][] parts = new byte[Route.values().length][];
    int length = Long.BYTES + 1;
    int index = 0;
    for (Route route : Route.values()) {
      Transport transport = transports.get(route);
      parts[index] = transport == null ? new byte[0] : transport.card();
      length += Integer.BYTES + parts[index++].length;
    }
    ByteBuffer card = ByteBuffer.allocate(length).putLong(allowance).put(crowded ? (byte) 1 : 0);
    for (byte[] part : parts) {
      card.putInt(part.length).put(part);
    }
    return card.array();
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
