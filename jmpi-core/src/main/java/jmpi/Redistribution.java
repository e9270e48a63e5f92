package jmpi;

import java.util.List;

/**
 * State of a {@link Malleable} job that is no regular array, such as particles. The program packs
 * it into parcels of up to 2 GiB, and the library carries or stores them. Programs implement this.
 * Both methods may read the job's arrays and replicated values, which are in place by then.
 */
public interface Redistribution<T> {
  /**
   * This rank's state as one parcel for each rank of a job of this size, by rank. It must leave the
   * state as it is. All ranks call it together, so it may use collectives of {@link
   * Malleable#world}. A checkpoint stores each rank's {@code split(1)}.
   */
  List<T> split(int ranks);

  /**
   * Replaces this rank's state by the parcels meant for it, in the order of their senders. It must
   * not communicate. To restore a checkpoint, each rank first merges some of the stored parcels,
   * perhaps none, and then all split and merge again.
   */
  void merge(List<T> parcels);
}
