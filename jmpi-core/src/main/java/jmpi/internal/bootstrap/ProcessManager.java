package jmpi.internal.bootstrap;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import jmpi.internal.control.SpawnOrder;

/** What whoever runs a job does for ranks that come and go. Any threads may call it at once. */
public interface ProcessManager {

  /**
   * Starts a new world, and waits until all its ranks have swapped addresses.
   *
   * @return the id of its first rank
   * @throws jmpi.MpiException if it cannot be started; the job goes on
   */
  int spawn(List<SpawnOrder> orders);

  /** The rank whose {@link #spawn} started this rank's world. */
  OptionalInt parent();

  /** Passes bytes to a rank's {@link Participant#posted}, in order. Never waits for that rank. */
  void post(int peer, byte[] letter);

  /** Files a value under a name, for the whole job. Returns false if the name is taken. */
  boolean publish(String name, String value);

  /** Returns whether the name was published. */
  boolean unpublish(String name);

  Optional<String> lookUp(String name);

  /**
   * Reports a peer that this rank cannot reach. The job then ends one of the two, or itself, so
   * that all ranks come to the same view. A peer that has closed may only be reported lost to this
   * rank.
   */
  void expel(int peer, String reason);
}
