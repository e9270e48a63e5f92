package jmpi.internal.runtime;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Leftover;
import jmpi.internal.bootstrap.Participant;
import jmpi.internal.control.SpawnOrder;
import jmpi.internal.diagnosis.HostThreads;
import org.jspecify.annotations.Nullable;

/** A job whose ranks are all threads of this JVM, with no launcher. */
final class InProcessJob {
  /** Runs ranks that are added to the job. */
  interface Starter {
    /** Whether an order's words may stand for the program that the job runs anyway. */
    boolean takesAnyCommand();

    void start(int rank);

    /** Whether a thread is known to do no work for a rank. */
    boolean isBystander(int rank, Thread thread, StackTraceElement[] stack);
  }

  /** Ranks that were started together. */
  static final class World {
    final int first;
    final OptionalInt parent;
    final byte[][] addresses;
    final Phaser exchanges;

    World(int first, int size, OptionalInt parent) {
      this.first = first;
      this.parent = parent;
      this.addresses = new byte[size][];
      this.exchanges = new Phaser(size);
    }
  }

  private static final long WRITING_NANOS = 5_000_000_000L;

  /** TCP looks at idle sockets only now and then. */
  private static final long ARRIVAL_NANOS = 300_000;

  final Map<String, String> settings;
  final boolean ownsProcess;
  final String id;
  final byte[] secret = new byte[32];
  final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
  final Map<String, String> names = new ConcurrentHashMap<>();
  final Set<String> notices = ConcurrentHashMap.newKeySet();
  final InProcessWatch watch = new InProcessWatch(this);
  private final List<InProcessRank> ranks = new CopyOnWriteArrayList<>();
  private final List<Leftover> leftovers = new CopyOnWriteArrayList<>();
  private volatile @Nullable Starter starter;
  private @Nullable String failure;

  /**
   * Makes a job.
   *
   * @param hosts the host that each rank is to count as being on
   * @param ownsProcess whether an abort ends the JVM, and closing ends the job
   */
  InProcessJob(int[] hosts, Map<String, String> settings, boolean ownsProcess) {
    this.settings = settings;
    this.ownsProcess = ownsProcess;
    SecureRandom random = new SecureRandom();
    random.nextBytes(secret);
    this.id = HexFormat.of().toHexDigits(random.nextLong());
    addWorld(hosts, OptionalInt.empty());
  }

  /** The job of a program that no launcher started. */
  static Job alone() {
    InProcessJob job = new InProcessJob(new int[1], Map.of(), true);
    job.watch.begin();
    return job.rank(0);
  }

  List<InProcessRank> ranks() {
    return ranks;
  }

  InProcessRank rank(int rank) {
    return ranks.get(rank);
  }

  void startRanksWith(Starter newStarter) {
    starter = newStarter;
  }

  boolean isBystander(InProcessRank rank, Thread thread, StackTraceElement[] stack) {
    Starter runner = starter;
    return (runner != null && runner.isBystander(rank.rank(), thread, stack))
        || HostThreads.isRunners(thread, stack);
  }

  boolean hasGrown() {
    return ranks.getLast().firstRank() > 0;
  }

  /**
   * Starts a world. Orders without words make one that has no parent, as for a grow. The hint
   * {@code host} is a host's number.
   */
  int spawn(int parent, List<SpawnOrder> orders) {
    Starter runner = starter;
    boolean grows = orders.getFirst().words().isEmpty();
    if (runner == null || !(grows || runner.takesAnyCommand())) {
      throw new MpiException(
          Kind.STATE, "rank " + parent + ": only a job that jmpirun started can spawn ranks");
    }
    int[] hosts = orders.stream().flatMapToInt(order -> hostsOf(order, parent)).toArray();
    World world = addWorld(hosts, grows ? OptionalInt.empty() : OptionalInt.of(parent));
    for (int rank = 0; rank < hosts.length; rank++) {
      runner.start(world.first + rank);
    }
    world.exchanges.awaitAdvance(0);
    return world.first;
  }

  /** Ends a rank as if its process had died. */
  void kill(int rank, String reason) {
    if (rank(rank).markGone(true)) {
      rank(rank).tell(participant -> participant.fail("it was killed: " + reason));
      rank(rank).tell(Participant::release);
      tellOthers(rank, participant -> participant.lost(rank, reason));
    }
  }

  /** Lets a rank go that has closed and drained. */
  void dismiss(int rank) {
    if (rank(rank).markGone(false)) {
      rank(rank).tell(this::audit);
      rank(rank).tell(Participant::release);
      tellOthers(rank, participant -> participant.left(rank));
    }
  }

  /** Fails every rank's calls. Only the first reason counts. */
  void fail(String reason) {
    synchronized (this) {
      if (failure != null) {
        return;
      }
      failure = reason;
    }
    for (InProcessRank rank : ranks) {
      rank.world.exchanges.forceTermination();
      rank.tell(participant -> participant.fail(reason));
    }
  }

  synchronized Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Ends the job. One that has gone well so far fails if a collective's message is left. */
  void release() {
    watch.end();
    long start = System.nanoTime();
    boolean[] writing = {true};
    while (writing[0] && failure().isEmpty() && System.nanoTime() - start < WRITING_NANOS) {
      writing[0] = false;
      ranks.forEach(rank -> rank.tell(participant -> writing[0] |= participant.isWriting()));
      LockSupport.parkNanos(ARRIVAL_NANOS);
    }
    for (InProcessRank rank : ranks) {
      if (!rank.isGone() && failure().isEmpty()) {
        rank.tell(this::audit);
      }
    }
    leftovers.stream().filter(Leftover::fatal).findFirst().ifPresent(first -> fail(first.text()));
    for (InProcessRank rank : ranks) {
      if (rank.markGone(false)) {
        rank.tell(Participant::release);
      }
    }
  }

  private void audit(Participant rank) {
    for (Leftover each : rank.leftovers()) {
      leftovers.add(each);
      if (!each.fatal()) {
        System.err.println("jmpi: " + each.text());
      }
    }
  }

  private void tellOthers(int gone, Consumer<Participant> news) {
    for (InProcessRank rank : ranks) {
      if (!rank.isGone()) {
        rank.tell(news);
      }
    }
    rank(gone).forgetParticipant();
  }

  private IntStream hostsOf(SpawnOrder order, int parent) {
    String hint = order.hints().get("host");
    int host = hint == null ? rank(parent).host : Integer.parseInt(hint);
    return IntStream.range(0, order.count()).map(_ -> host);
  }

  private synchronized World addWorld(int[] hosts, OptionalInt parent) {
    if (failure != null) {
      throw new MpiException(Kind.ABORTED, failure);
    }
    World world = new World(ranks.size(), hosts.length, parent);
    List<InProcessRank> added = new ArrayList<>();
    for (int host : hosts) {
      added.add(new InProcessRank(this, world, world.first + added.size(), host));
    }
    ranks.addAll(added);
    return world;
  }
}
