package jmpi;

import java.util.concurrent.CompletableFuture;
import jmpi.internal.messaging.PendingValue;
import org.jspecify.annotations.Nullable;

/** The result of a nonblocking call that makes an object, such as {@code MPI_Comm_idup}. */
public sealed interface Pending<T extends @Nullable Object> permits PendingValue {
  /** The operation's request: to test, to cancel, or to await with others or with a time limit. */
  Request request();

  /** Waits for the operation, and returns its result. Every call returns the same object. */
  T await();

  /** A future that completes with the result, though no thread waits for it. */
  default CompletableFuture<T> toFuture() {
    return request().toFuture().thenApply(_ -> await());
  }
}
