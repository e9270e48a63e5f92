package jmpi.internal.collective;

import java.util.Arrays;
import jmpi.Data;
import jmpi.internal.datatype.View;

/** Separate views as one view of bytes, with the counts and offsets that take it apart again. */
public final class JoinedBlocks {
  public final Data data;
  public final long[] counts;
  public final long[] offsets;

  private final Data[] blocks;

  private JoinedBlocks(Data[] blocks) {
    this.blocks = blocks;
    data = View.concatenate(blocks);
    counts = new long[blocks.length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = blocks[i].byteSize();
    }
    offsets = offsetsOf(counts);
  }

  public static JoinedBlocks of(Data[] blocks) {
    return new JoinedBlocks(blocks);
  }

  /** The input that goes with this output: the very same, if the call is in place. */
  JoinedBlocks asInput(Data[] in) {
    return Arrays.equals(in, blocks) ? this : of(in);
  }

  /** The offsets of blocks that follow each other without gaps. */
  static long[] offsetsOf(long[] counts) {
    long[] offsets = new long[counts.length];
    for (int i = 1; i < counts.length; i++) {
      offsets[i] = offsets[i - 1] + counts[i - 1];
    }
    return offsets;
  }
}
