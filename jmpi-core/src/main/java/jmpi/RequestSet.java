package jmpi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jmpi.internal.closing.Unwinding;
import jmpi.internal.messaging.Requests;
import org.jspecify.annotations.Nullable;

/**
 * Requests that all end with a block, so that none goes on using a buffer after it. One thread at a
 * time may use a set.
 *
 * {@snippet :
 * try (RequestSet halo = new RequestSet()) {
 *   halo.add(world.startReceive(Data.of(ghosts), left, TAG));
 *   halo.add(world.startSend(Data.of(edge), right, TAG));
 *   updateInterior();
 * }
 * }
 */
public final class RequestSet implements AutoCloseable {
  private final List<Request> requests = new ArrayList<>();
  private boolean closed;

  /** An empty set. */
  public RequestSet() {}

  /** Adds a request, and returns it. A persistent one stays in the set from start to start. */
  public <R extends Request> R add(R request) {
    if (closed) {
      throw new MpiException(MpiException.Kind.CLOSED, "the set of requests has been closed");
    }
    requests.add(request);
    return request;
  }

  /** Adds the request of a pending result, and returns that. */
  public <T extends @Nullable Object> Pending<T> add(Pending<T> pending) {
    add(pending.request());
    return pending;
  }

  /** {@code MPI_Waitall}. The set can then be filled again. */
  public void awaitAll() {
    Request.awaitAll(toArray());
    forgetEnded();
  }

  /** As {@link Request#awaitAll(Duration, Request...)}. */
  public boolean awaitAll(Duration limit) {
    boolean complete = Request.awaitAll(limit, toArray());
    forgetEnded();
    return complete;
  }

  /** {@code MPI_Cancel} on each request. They must still end, by {@link #awaitAll} or a close. */
  public void cancel() {
    requests.forEach(Request::cancel);
  }

  /**
   * Waits for all requests, like {@link #awaitAll()}.
   *
   * <p>While an exception leaves the block, their peers may never come, so it cancels the sends and
   * receives that have not been matched. A collective, which MPI cannot cancel, gets a second to
   * complete, and then this rank stops its part in it.
   */
  @Override
  public void close() {
    closed = true;
    Request[] all = toArray();
    requests.clear();
    if (Request.testAll(all)) {
      return;
    }
    if (Unwinding.isUnderWay()) {
      Requests.abandon(all);
    } else {
      Request.awaitAll(all);
    }
  }

  private Request[] toArray() {
    return requests.toArray(new Request[0]);
  }

  private void forgetEnded() {
    requests.removeIf(request -> !request.isActive() && !(request instanceof PersistentRequest));
  }
}
