package jmpi.internal.malleable;

import static jmpi.PointToPoint.ANY_SOURCE;
import static jmpi.PointToPoint.ANY_TAG;

import java.util.Optional;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.collective.CollectiveCalls;

/**
 * The job's ranks between two resizes.
 *
 * @param world the program's communicator
 * @param own the library's, of the same ranks
 */
record Membership(Communicator world, Communicator own) {
  private static final int FLUSH_TAG = 9;
  private static final int ENDING_TAG = 10;

  /** Collective. Neither a checkpoint nor a new world would hold such a message. */
  void requireNoMessageUnderWay() {
    int size = own.size();
    // One rank's messages to another arrive in order, so the program's are here after these.
    for (int shift = 1; shift < size; shift++) {
      Request flush = own.startSend(Data.empty(), (own.rank() + shift) % size, FLUSH_TAG);
      own.receive(Data.empty(), (own.rank() + size - shift) % size, FLUSH_TAG);
      flush.await();
    }
    new AllOrNone(own)
        .all(
            () -> {
              Optional<Status> waiting = world.tryProbe(ANY_SOURCE, ANY_TAG);
              if (waiting.isPresent()) {
                throw new MpiException(
                    Kind.STATE,
                    "rank %d is at a safe point, but has not received rank %d's message with tag %d, which a checkpoint or a resize would lose"
                        .formatted(own.rank(), waiting.get().source(), waiting.get().tag()));
              }
            });
  }

  /** The answer is rank 0's. It waits for the others only if it has ended well itself. */
  boolean haveAllEndedWell(boolean well) {
    try {
      if (own.rank() > 0) {
        own.startSend(Data.of(new boolean[] {well}), 0, ENDING_TAG).free();
        return false;
      }
      // A rank that still needs this one would otherwise never close.
      CollectiveCalls.scopeOf(own).endpoint().closedRanks().watchers().closed();
      boolean all = well;
      for (int rank = 1; rank < own.size(); rank++) {
        boolean[] theirs = {false};
        Request ending = own.startReceive(Data.of(theirs), rank, ENDING_TAG);
        if (all) {
          ending.await();
          all = theirs[0];
        } else {
          ending.free();
        }
      }
      return all;
    } catch (MpiException e) {
      // This rank has left the job, another is lost, or the job has failed.
      return false;
    }
  }

  /**
   * A program that goes on using an old world then gets an error, and not a wrong sum or a hang.
   */
  void close() {
    own.close();
    world.close();
  }
}
