package jmpi;

import jmpi.internal.state.ArrayItem;

/**
 * An array of a {@link Malleable} job, of which each rank holds a part. Nothing here may be used
 * before the first safe point. One that restores or resizes the job gives the rank another part,
 * with its halos filled. Dimensions and indices count from 0, and local indices include halos.
 */
public sealed interface DistributedArray<A> permits ArrayItem {
  /** This rank's part, with its halos. */
  A local();

  /** Makes another array of the same shape this rank's part, as in swapping two buffers. */
  void setLocal(A array);

  /** The length of this rank's part along a dimension, with halos. */
  int localLength(int dimension);

  /** The indices along a dimension that this rank owns: its length without halos. Perhaps 0. */
  int ownedCount(int dimension);

  /** Where a local index lies in the whole array. In a halo that may be beyond either end. */
  long globalIndex(int dimension, int localIndex);

  /** Collective: fills all halo cells, corners included, from the blocks that own them. */
  void exchangeHalos();
}
