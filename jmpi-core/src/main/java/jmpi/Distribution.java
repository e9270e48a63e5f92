package jmpi;

import jmpi.internal.state.Cut;

/** How one dimension of a {@link DistributedArray} is cut among ranks. It is immutable. */
public sealed interface Distribution permits Cut {
  /** One block for each rank along the dimension. If they cannot be equal, the first are longer. */
  static Distribution block(long length) {
    return Cut.block(length);
  }

  /** Blocks of one length, dealt out in turn. A rank holds its blocks one after the other. */
  static Distribution blockCyclic(long length, int blockLength) {
    return Cut.cyclic(length, blockLength);
  }

  /** Not cut: a rank that holds anything holds all of this dimension. */
  static Distribution whole(int length) {
    return Cut.whole(length);
  }

  /**
   * With so many more cells on both sides of each block. Those inside the array are copies of other
   * blocks' cells. Those beyond its ends, such as boundary values, are state of the block there.
   */
  Distribution withHalo(int width);

  /** With a halo that is wider on one side, as the nodes of a staggered mesh need. */
  Distribution withHalo(int before, int after);
}
