package jmpi.internal.messaging;

import java.util.Arrays;
import java.util.Objects;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.observe.Observation;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** A communicator as its messages see it: a context, this rank's number, and the peers. */
public final class Scope {
  /**
   * Each communicator has this many consecutive contexts, whose messages never match each other.
   */
  static final int LANES = 4;

  private final Endpoint endpoint;
  private final Engine engine;
  private final @Nullable Observation observation;
  private final long context;
  private final int rank;
  private final int[] peers;
  private final StatusCache statuses = new StatusCache();
  private volatile String name;
  private volatile boolean closed;

  /** Closed or revoked, in one field since every call reads it. */
  private volatile boolean refused;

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
    this.observation = engine.observation();
    this.context = context;
    this.rank = rank;
    this.peers = peers;
    this.name = name;
    endpoint.remember(this);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Engine engine() {
    return engine;
  }

  /** Whether the call that this thread is making is the program's own, and has observers. */
  public boolean observes() {
    return observation != null && observation.isOutside();
  }

  /** This thread's call, to be filled in and begun. Only if it {@link #observes}. */
  public UserCall call(UserCall.Kind kind, UserCall.Form form, String callName) {
    return Objects.requireNonNull(observation).call(this, kind, form, callName);
  }

  /** Begins a call that all ranks make together. Only if it {@link #observes}. */
  public UserCall beginJoint(String callName) {
    return call(UserCall.Kind.JOINT, UserCall.Form.BLOCKING, callName).begin();
  }

  /** The context of users' messages. */
  public long context() {
    return context;
  }

  /** The {@link #context} of the communicator that any context belongs to. */
  public static long firstContextOf(long anyContext) {
    return anyContext - anyContext % LANES;
  }

  /** The context of collectives, whose tags are their sequence numbers. */
  public long collectiveContext() {
    return context + 1;
  }

  /** The same ranks, for the messages by which a new communicator is agreed. */
  public Scope forNegotiation() {
    return new Scope(endpoint, context + 2, rank, peers, name);
  }

  /** The context of agreements, which go on whatever has failed. */
  public long agreementContext() {
    return context + 3;
  }

  /** Whether this is some communicator's {@link #collectiveContext}. */
  public static boolean isCollective(long context) {
    return context % LANES == 1;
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

  boolean canName(int peer) {
    return Arrays.stream(peers).anyMatch(named -> named == peer);
  }

  /** A number that is equal for ranks on one host. */
  public int host(int ofRank) {
    return endpoint.directory().hostOf(peers[ofRank]);
  }

  /** Whether some host has more ranks than cores. All ranks give the same answer. */
  public boolean isAnyHostCrowded() {
    return endpoint.directory().isAnyHostCrowded(peers);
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
    refused = true;
  }

  public boolean isOpen() {
    return !refused && !endpoint.isClosed();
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
      throw error(failure.kind(), call + ": " + failure.detail());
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
    if (wholly) {
      refused = true;
    }
  }

  StatusCache statuses() {
    return statuses;
  }

  /** The error of a call on a scope that is not open. */
  MpiException refusal(String opening) {
    Failure failure = damage;
    if (failure != null && !closed && !endpoint.isClosed()) {
      return error(failure.kind(), opening + failure.detail());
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
    if (view.array() != null) {
      return null;
    }
    if (written && view.memory().isReadOnly()) {
      return "the memory is read-only";
    }
    return view.memory().scope().isAlive() ? null : "the memory has been freed";
  }

  /** Throws if a done operation has failed. */
  public void check(Operation operation) {
    Failure failure = operation.failure();
    if (failure != null) {
      throw new MpiException(failure.kind(), this + ": " + failure.detail(), failure.cause());
    }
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
