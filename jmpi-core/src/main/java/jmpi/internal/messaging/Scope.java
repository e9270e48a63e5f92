package jmpi.internal.messaging;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.TypeCode;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Frames;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Outbox;
import jmpi.internal.kernel.Payload;
import jmpi.internal.kernel.Send;
import org.jspecify.annotations.Nullable;

/** A communicator as its messages see it: a context, this rank's number, and the peers. */
public final class Scope {
  /**
   * Each communicator has this many consecutive contexts, whose messages never match each other.
   */
  static final int LANES = 4;

  public static final int COLLECTIVE_LANE = 1;

  // What every call reads are fields, which cost the interpreter no call.
  public final Engine engine;

  /** The context of users' messages. */
  public final long context;

  /** By rank. */
  public final Outbox[] outboxes;

  /** The {@link #size} while it is open, and then 0, so that a rank's check covers both. */
  public volatile int ranksOpen;

  /** Whether it is open and undamaged. */
  public volatile boolean takesCollectives = true;

  /** The tags below this are answered by the library, even once the program has closed it. */
  public int tagsServedAfterClose;

  public final CollectiveLog log = new CollectiveLog();

  final int[] peers;
  final @Nullable MessageStatus[] statuses = new MessageStatus[MessageStatus.CACHED];

  private final Endpoint endpoint;
  private final int rank;

  /** Each peer with its rank in one word, sorted. Made when a message's source is first unknown. */
  private volatile long @Nullable [] ranksByPeer;

  private volatile String name;
  private volatile boolean closed;

  /** Why no collective can start: a revocation, or else the loss of a member. */
  private volatile @Nullable Failure damage;

  /**
   * Makes a scope.
   *
   * @param peers the peer id of each rank that a message can name: for an intercommunicator, those
   *     of the remote group
   */
  public Scope(Endpoint endpoint, long context, int rank, int[] peers, String name) {
    this.endpoint = endpoint;
    this.engine = endpoint.engine();

    this.context = context;
    this.rank = rank;
    this.peers = peers;
    this.name = name;
    this.outboxes = new Outbox[peers.length];
    for (int i = 0; i < peers.length; i++) {
      outboxes[i] = engine.peers.outbox(peers[i]);
    }
    ranksOpen = peers.length;
    endpoint.remember(this);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** The {@link #context} of the communicator that any context belongs to. */
  public static long firstContextOf(long anyContext) {
    return anyContext - anyContext % LANES;
  }

  /** The context of collectives, whose tags are their sequence numbers. */
  public long collectiveContext() {
    return context + COLLECTIVE_LANE;
  }

  /** The context of the messages by which some ranks agree on a new communicator. */
  public long negotiationContext() {
    return context + 2;
  }

  /** The context of agreements, which go on whatever has failed. */
  public long agreementContext() {
    return context + 3;
  }

  public int rank() {
    return rank;
  }

  /** The number of ranks that a message can name. */
  public int size() {
    return peers.length;
  }

  public int peer(int ofRank) {
    return peers[ofRank];
  }

  /** The rank of a peer that a message can name. */
  public int rankOf(int peer) {
    int guess = peer - peers[0];
    if (guess >= 0 && guess < peers.length && peers[guess] == peer) {
      return guess;
    }
    long[] sorted = ranksByPeer;
    if (sorted == null) {
      sorted =
          IntStream.range(0, size())
              .mapToLong(i -> (long) peers[i] << Integer.SIZE | i)
              .sorted()
              .toArray();
      ranksByPeer = sorted;
    }
    int found = Arrays.binarySearch(sorted, (long) peer << Integer.SIZE);
    return (int) sorted[found >= 0 ? found : -found - 1];
  }

  /** Starts to send some of the library's own bytes. The caller owns the engine. */
  public Send send(long inContext, int toRank, int tag, Data data, boolean mayBatch) {
    Send send = new Send().set(inContext, tag, TypeCode.ANY, (View) data, 0, data.byteSize());
    outboxes[toRank].start(send, mayBatch);
    return send;
  }

  /** Starts to receive some of the library's own bytes. The caller owns the engine. */
  public ScopedReceive receive(long inContext, int fromRank, int tag, Data into) {
    return receive(inContext, fromRank, tag, (View) into, into.byteSize());
  }

  public ScopedReceive receive(long inContext, int fromRank, int tag, Payload into, long room) {
    ScopedReceive receive = new ScopedReceive(this).of(inContext, fromRank, tag, into, room);
    engine.matcher.post(receive);
    return receive;
  }

  boolean canName(int peer) {
    return Arrays.stream(peers).anyMatch(named -> named == peer);
  }

  /** A number that is equal for ranks on one host. */
  public int host(int ofRank) {
    return endpoint.directory().hostOf(peers[ofRank]);
  }

  /** Whether some host has more ranks than cores. All ranks give the same answer. */
  public boolean isAnyHostOversubscribed() {
    return endpoint.directory().isAnyHostOversubscribed(peers);
  }

  public String name() {
    return name;
  }

  /** What a report calls it. */
  public String title() {
    return context < LANES
        ? "world"
        : name.isEmpty() ? "a communicator of " + size() : "communicator " + name;
  }

  public void setName(String newName) {
    name = newName;
  }

  public void close() {
    closed = true;
    refuseCalls();
  }

  boolean isClosed() {
    return closed;
  }

  public boolean isOpen() {
    return ranksOpen > 0;
  }

  /** Throws unless open; {@code call} names what was tried. */
  public void checkOpen(String call) {
    if (!isOpen()) {
      throw refusal(call + ": ");
    }
  }

  /**
   * Throws unless a collective may start. After a loss ranks no longer count their collectives
   * alike, so one call's messages could be taken for another's.
   */
  public void checkCollective(String call) {
    checkOpen(call);
    Failure failure = damage;
    if (failure != null) {
      throw error((Kind) failure.kind(), call + ": " + failure.detail());
    }
  }

  /** As {@link #checkOpen}, for the calls that a revoked communicator still takes. */
  public void checkNotClosed(String call) {
    if (closed || endpoint.isClosed()) {
      throw refusal(call + ": ");
    }
  }

  /** Whether it has lost a member or been revoked. */
  public boolean isDamaged() {
    return damage != null;
  }

  public boolean isRevoked() {
    Failure failure = damage;
    return failure != null && failure.kind() == Kind.REVOKED;
  }

  /** Stops collectives, and with {@code wholly} every call. */
  void damage(Failure failure, boolean wholly) {
    if (!isRevoked()) {
      damage = failure;
    }
    takesCollectives = false;
    if (wholly) {
      refuseCalls();
    }
  }

  void refuseCalls() {
    ranksOpen = 0;
    takesCollectives = false;
  }

  /** The error of a call on a scope that is not open. */
  MpiException refusal(String opening) {
    Failure failure = damage;
    if (failure != null && !closed && !endpoint.isClosed()) {
      return error((Kind) failure.kind(), opening + failure.detail());
    }
    return error(
        Kind.CLOSED, opening + (closed ? "the communicator" : "the library") + " has been closed");
  }

  /** Throws if a view cannot be read, or written; {@code call} names what was tried. */
  public void checkMemory(View view, boolean written, String call) {
    String problem = memoryProblem(view, written);
    if (problem != null) {
      throw error(Kind.BUFFER, call + " of " + view + ": " + problem);
    }
  }

  static @Nullable String memoryProblem(View view, boolean written) {
    if (view.isOrdinary) {
      return null;
    }
    if (view.byteSize > Frames.MAX_MESSAGE_BYTES) {
      return "a message has less than 1 TiB";
    }
    if (written && view.memory().isReadOnly()) {
      return "the memory is read-only";
    }
    return view.memory().scope().isAlive() ? null : "the memory has been freed";
  }

  /** Throws if a done operation has failed. */
  public void check(Operation operation) {
    if (operation.failure != null) {
      throw error(operation.failure);
    }
  }

  public MpiException error(Failure failure) {
    return RankErrors.exception(this, failure);
  }

  /** An error that names this rank. */
  public MpiException error(Kind kind, String detail) {
    return new MpiException(kind, this + ": " + detail);
  }

  @Override
  public String toString() {
    if (context < LANES) {
      return "rank " + rank;
    }
    String communicator = name.isEmpty() ? "a communicator" : "communicator " + name;
    return "rank " + rank + " of " + communicator + " (world rank " + endpoint.job().rank() + ")";
  }
}
