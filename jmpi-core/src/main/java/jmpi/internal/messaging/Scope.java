package jmpi.internal.messaging;

import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.engine.Operation.Failure;
import org.jspecify.annotations.Nullable;

/** A communicator as its messages see it: a context, this rank's number, and the peers. */
public final class Scope {
  /**
   * Each communicator has this many consecutive contexts, whose messages never match each other.
   */
  static final int LANES = 4;

  private final Endpoint endpoint;
  private final Engine engine;
  private final long context;
  private final int rank;
  private final int[] peers;
  private final StatusCache statuses = new StatusCache();
  private volatile String name;
  private volatile boolean closed;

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
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Engine engine() {
    return engine;
  }

  /** The context of users' messages. */
  public long context() {
    return context;
  }

  /** The context of collectives, whose tags are their sequence numbers. */
  public long collectiveContext() {
    return context + 1;
  }

  /** The same ranks, for the messages by which a new communicator is agreed. */
  public Scope forNegotiation() {
    return new Scope(endpoint, context + 2, rank, peers, name);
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

  /** A number that is equal for ranks on one host. */
  public int host(int ofRank) {
    return endpoint.job().hostOf(peers[ofRank]);
  }

  public String name() {
    return name;
  }

  public void setName(String newName) {
    name = newName;
  }

  public void close() {
    closed = true;
  }

  public boolean isOpen() {
    return !closed && !endpoint.isClosed();
  }

  /** Throws unless open; {@code call} names what was tried. */
  public void checkOpen(String call) {
    if (!isOpen()) {
      throw error(Kind.CLOSED, call + ": " + whyClosed());
    }
  }

  StatusCache statuses() {
    return statuses;
  }

  String whyClosed() {
    return closed ? "the communicator has been closed" : "the library has been closed";
  }

  /** Throws if a view cannot be read, or written; {@code call} names what was tried. */
  public void checkMemory(View view, boolean written, String call) {
    String problem = memoryProblem(view, written);
    if (problem != null) {
      throw error(Kind.BUFFER, call + " of " + view + ": " + problem);
    }
  }

  static @Nullable String memoryProblem(View view, boolean written) {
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
