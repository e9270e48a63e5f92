package jmpi;

import java.util.concurrent.CompletableFuture;

/**
 * An operation under way. Leave its data alone until {@link #await} returns or {@link #test} is
 * true. After that the request is inactive: awaiting it again gives the same status at once, and
 * the calls that pick among several requests pass over it.
 */
public interface Request {
  /** Waits for the operation. Only a receive's status tells anything. */
  Status await();

  /** Whether the operation is complete, without waiting. If so, {@link #await} gives its status. */
  boolean test();

  /** Whether the request has been started and not yet seen to be complete. */
  boolean isActive();

  /**
   * Withdraws a send or receive that has not been matched. Await the request all the same: {@link
   * Status#isCancelled} tells whether it was in time.
   */
  void cancel();

  /** A future that completes with the operation, though no thread waits for it. */
  CompletableFuture<Status> toFuture();
}
