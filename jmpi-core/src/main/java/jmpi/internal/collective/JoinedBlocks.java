package jmpi.internal.collective;

import jmpi.Data;
import jmpi.internal.datatype.View;

/** Separate views as one view of bytes, with the counts and offsets that take it apart again. */
final class JoinedBlocks {
  final Data data;
  final long[] counts;
  final long[] offsets;

  private JoinedBlocks(Data data, long[] counts) {
    this.data = data;
    this.counts = counts;
    this.offsets = offsetsOf(counts);
  }

  static JoinedBlocks of(Data[] blocks) {
    long[] counts = new long[blocks.length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = blocks[i].byteSize();
    }
    return new JoinedBlocks(View.concatenate(blocks), counts);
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
