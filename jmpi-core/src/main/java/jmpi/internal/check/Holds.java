package jmpi.internal.check;

import java.util.HashSet;
import java.util.Set;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.Endpoint;

/**
 * Keeps calls waiting as long as MPI allows them to: a standard send until its receive has started,
 * a collective until other ranks have joined it. A program that needs them to return sooner comes
 * to a standstill, which jmpirun sees, reports and ends by releasing them.
 */
final class Holds {
  private final Endpoint endpoint;
  private final Set<Operation> held = new HashSet<>();
  private volatile boolean holding;

  Holds(Endpoint endpoint, boolean holding) {
    this.endpoint = endpoint;
    this.holding = holding;
  }

  void await(Compound hold) {
    if (holding && !hold.done) {
      held.add(hold);
      endpoint.engine().await(hold);
      held.remove(hold);
    }
  }

  /** Holds no call from now on. */
  void release() {
    holding = false;
    held.forEach(endpoint.engine()::complete);
  }

  /**
   * The job as a whole does not stand still, but it may be polling for what a held call is to do.
   */
  void releaseIfHeld() {
    if (!held.isEmpty()) {
      endpoint
          .job()
          .notice(
              "--check held a call for long while other ranks ran, and has let it go;"
                  + " that rank is no longer checked for relying on buffering");
      release();
    }
  }
}
