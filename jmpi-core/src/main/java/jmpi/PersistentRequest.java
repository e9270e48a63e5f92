package jmpi;

import jmpi.internal.messaging.Prepared;
import jmpi.internal.observe.ObservedPersistentRequest;

/** An operation that is set up once, inactive at first, and started any number of times. */
public sealed interface PersistentRequest extends Request
    permits Prepared, ObservedPersistentRequest {
  /**
   * {@code MPI_Start}: starts the operation on the data as it is now. The previous run must have
   * been awaited.
   */
  void start();

  /** {@code MPI_Startall}: starts each request, in order. */
  static void startAll(PersistentRequest... requests) {
    for (PersistentRequest request : requests) {
      request.start();
    }
  }
}
