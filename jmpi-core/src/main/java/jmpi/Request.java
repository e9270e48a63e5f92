package jmpi;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jmpi.internal.messaging.BaseRequest;
import jmpi.internal.messaging.Requests;

/**
 * A nonblocking operation, like {@code MPI_Request}. Leave its data alone until {@link #await}
 * returns or {@link #test} is true. After that the request is inactive: awaiting it again gives the
 * same status at once, and the calls that pick among several requests pass over it.
 */
public sealed interface Request permits PersistentRequest, BaseRequest {
  /** {@code MPI_Wait}: waits for the operation. Only a receive's status tells anything. */
  Status await();

  /**
   * Waits for the operation for at most this long, and returns whether it is complete. If so,
   * {@link #await()} gives its status. If not, it goes on: wait again, or {@link #cancel} it.
   */
  default boolean await(Duration limit) {
    return awaitAll(limit, this);
  }

  /**
   * {@code MPI_Test}: whether the operation is complete, without waiting. If so, {@link #await}
   * gives its status.
   */
  boolean test();

  /** Whether the request has been started and not yet seen to be complete. */
  boolean isActive();

  /**
   * {@code MPI_Cancel}: withdraws a send or receive that has not been matched. Await the request
   * all the same: {@link Status#isCancelled} tells whether it was in time.
   */
  void cancel();

  /**
   * {@code MPI_Request_free}: says that nobody will wait for the operation, which goes on. If a
   * freed receive's message is too long or of another type, the job fails at its end.
   */
  void free();

  /** A future that completes with the operation, though no thread waits for it. */
  CompletableFuture<Status> toFuture();

  /**
   * {@code MPI_Waitall}: waits for all requests. If some fail, the first failure is thrown once all
   * have ended.
   */
  static void awaitAll(Request... requests) {
    Requests.of(requests).awaitAll(requests);
  }

  /** {@code MPI_Waitall}: waits for all requests. */
  static void awaitAll(List<? extends Request> requests) {
    awaitAll(requests.toArray(new Request[0]));
  }

  /**
   * Waits for all requests for at most this long, and returns whether they are complete. If not,
   * every one stays active.
   */
  static boolean awaitAll(Duration limit, Request... requests) {
    return Requests.of(requests).awaitAll(requests, limit);
  }

  /** {@code MPI_Testall}: whether all requests are complete. If not, every one stays as it was. */
  static boolean testAll(Request... requests) {
    return Requests.of(requests).testAll(requests);
  }

  /**
   * {@code MPI_Waitany}: waits for one active request and gives its index, or -1 if none is active.
   */
  static int awaitAny(Request... requests) {
    return Requests.of(requests).any(requests, true);
  }

  /** As {@link #awaitAny(Request...)}, but it also gives -1 once this time has passed. */
  static int awaitAny(Duration limit, Request... requests) {
    return Requests.of(requests).awaitAny(requests, limit);
  }

  /**
   * {@code MPI_Testany}: the index of one active request that is complete, or -1 if there is none.
   */
  static int testAny(Request... requests) {
    return Requests.of(requests).any(requests, false);
  }

  /**
   * {@code MPI_Waitsome}: waits for an active request and gives the indices of all complete ones;
   * none if none is active.
   */
  static int[] awaitSome(Request... requests) {
    return Requests.of(requests).some(requests, requests.length, true);
  }

  /** {@code MPI_Testsome}: the indices of the active requests that are complete. */
  static int[] testSome(Request... requests) {
    return Requests.of(requests).some(requests, requests.length, false);
  }
}
