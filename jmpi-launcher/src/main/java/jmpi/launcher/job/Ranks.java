package jmpi.launcher.job;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.World;

/** How far each rank of a job has come. Ranks go by their peer ids. */
final class Ranks {
  private final NavigableMap<Integer, World> worlds = new TreeMap<>();
  private final BitSet joined = new BitSet();
  private final BitSet closed = new BitSet();
  private final BitSet exited = new BitSet();
  private final BitSet exchanging = new BitSet();

  /** Those that the job has written off, and whose end is therefore no failure. */
  private final BitSet excused = new BitSet();

  /** Those that need not stay until all have closed. */
  private final BitSet spare = new BitSet();

  private final Map<Integer, byte[]> addresses = new HashMap<>();
  private JobDescription job;
  private List<Integer> members;
  private boolean met;
  private boolean released;

  Ranks(JobPlan plan) {
    job = plan.job();
    worlds.put(0, plan.world());
    members = plan.world().peers();
  }

  void add(JobPlan grown) {
    job = grown.job();
    worlds.put(grown.world().first(), grown.world());
  }

  World worldOf(int rank) {
    return Objects.requireNonNull(worlds.floorEntry(rank)).getValue();
  }

  int hostOf(int rank) {
    return job.hostOfRank().get(rank);
  }

  /**
   * The job's own ranks in order, as its last resize left them. Spawned ranks are not among them.
   */
  List<Integer> members() {
    return members;
  }

  void renumber(List<Integer> resized) {
    members = resized;
  }

  String name(int rank) {
    World world = worldOf(rank);
    int number = members.indexOf(rank);
    String who =
        world.isSpawned()
            ? "spawned rank " + (rank - world.first())
            : number >= 0 ? "rank " + number : spare.get(rank) ? "a former rank" : "a new rank";
    return who + " on " + job.hostNames().get(hostOf(rank));
  }

  void joined(int rank) {
    joined.set(rank);
  }

  void closed(int rank) {
    closed.set(rank);
  }

  boolean isClosed(int rank) {
    return closed.get(rank);
  }

  void excuse(int rank) {
    excused.set(rank);
  }

  boolean isExcused(int rank) {
    return excused.get(rank);
  }

  void spare(int rank) {
    spare.set(rank);
  }

  boolean isSpare(int rank) {
    return spare.get(rank);
  }

  /** Whether the rank runs and has not been written off. */
  boolean isLive(int rank) {
    return !exited.get(rank) && !excused.get(rank);
  }

  List<Integer> live() {
    return IntStream.range(0, job.hostOfRank().size()).filter(this::isLive).boxed().toList();
  }

  /** Whether the job still needs this rank's JVM, or with {@link Frame#NO_RANK} this host. */
  boolean needs(int host, int rank) {
    List<Integer> jvms = job.jvmOfRank();
    return live().stream()
        .filter(live -> !isSpare(live) && hostOf(live) == host)
        .anyMatch(live -> rank == Frame.NO_RANK || jvms.get(live).equals(jvms.get(rank)));
  }

  /** Notes an exit, and gives the failure that it is, if any. */
  Optional<Failure> exited(int rank, int status) {
    exited.set(rank);
    boolean unclosed = joined.get(rank) && !closed.get(rank);
    return status != 0 || unclosed
        ? Optional.of(Failure.ofExit(name(rank), status, unclosed))
        : Optional.empty();
  }

  /** Notes an address, and gives all of its world's if it was the last of its exchange. */
  Optional<Frame> exchange(int rank, byte[] address) {
    World world = worldOf(rank);
    addresses.put(rank, address);
    exchanging.set(rank);
    if (exchanging.nextClearBit(world.first()) < world.end()) {
      return Optional.empty();
    }
    FieldWriter all = new FieldWriter().number(world.size());
    for (int peer = world.first(); peer < world.end(); peer++) {
      all.bytes(Objects.requireNonNull(addresses.remove(peer)));
    }
    met = true;
    exchanging.clear(world.first(), world.end());
    return Optional.of(new Frame(FrameKind.RANK_ADDRESSES, world.first(), all.toBytes()));
  }

  /** The failure, if ranks of that rank's world wait in an exchange for one that has ended. */
  Optional<Failure> stranded(int ofRank) {
    World world = worldOf(ofRank);
    BitSet waiting = exchanging.get(world.first(), world.end());
    waiting.andNot(excused.get(world.first(), world.end()));
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    BitSet missing = (BitSet) exited.clone();
    missing.andNot(exchanging);
    int rank = missing.nextSetBit(world.first());
    if (!world.contains(rank)) {
      return Optional.empty();
    }
    String how = joined.get(rank) ? " exited" : " exited without calling init";
    return Optional.of(new Failure(1, name(rank) + how + ", while other ranks wait for it"));
  }

  /** Whether the job's first ranks have all got through init. */
  boolean haveMet() {
    return met;
  }

  boolean anyJoined() {
    return !joined.isEmpty();
  }

  /** Whether any rank has closed the library and not been lost. */
  boolean anyCameThrough() {
    return closed.stream().anyMatch(rank -> !excused.get(rank));
  }

  /** Whether each rank of the world has closed or is gone. */
  boolean hasFinished(World world) {
    return finished().nextClearBit(world.first()) >= world.end();
  }

  /** True once: when no rank can need another any more. */
  boolean release() {
    boolean now = !released && finished().cardinality() == job.hostOfRank().size();
    released |= now;
    return now;
  }

  boolean isReleased() {
    return released;
  }

  private BitSet finished() {
    BitSet finished = (BitSet) closed.clone();
    finished.or(exited);
    finished.or(excused);
    return finished;
  }
}
