package jmpi.internal.state;

import jmpi.Communicator;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;

/**
 * One piece of registered state. It changes ranks in steps: {@link #prepare}, {@link #move}, and
 * then {@link #commit} or {@link #discard}. Until the commit, what the program sees is untouched.
 */
interface Item {
  /** Its kind and shape, which a checkpoint must match. They do not depend on the ranks. */
  String shape();

  /**
   * Makes room for the part of a rank (negative for none) among so many, without communicating.
   *
   * @return what all ranks must agree on besides the shape
   */
  String prepare(int rank, int ranks);

  /** Collective among the present ranks alone: the last call of the program before a move. */
  default void pack(int ranks) {}

  /** Collective: fills the prepared room. */
  void move(Move move);

  /** Makes the prepared part this rank's. The communicator is the library's own. */
  void commit(Communicator ranks);

  void discard();

  /** Collective. */
  void save(Saving out);

  /** Collective: replaces the values in the committed part. */
  void restore(Loading in);

  /**
   * Collective: follows the commit or the restore of all items. The program's own code runs only
   * here, since it may read any of them.
   */
  default void settle(Communicator ranks) {}
}
