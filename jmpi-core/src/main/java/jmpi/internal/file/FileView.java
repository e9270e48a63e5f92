package jmpi.internal.file;

import jmpi.Datatype;
import jmpi.ParallelFile.Representation;
import jmpi.internal.datatype.DerivedType;
import jmpi.internal.datatype.RunVisitor;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file that one rank sees. A position counts those bytes alone; an address counts
 * all of the file's.
 */
record FileView(
    long displacement, Datatype element, Datatype layout, Representation representation) {
  static final FileView BYTES =
      new FileView(0, Datatype.BYTE, Datatype.BYTE, Representation.NATIVE);

  private static final long SAMPLED_BYTES = 1L << 32;

  /** Why this is no view, or null. Everything else relies on addresses that never go back. */
  @Nullable String problem() {
    if (displacement < 0 || layout.trueLowerBound() < 0) {
      return "it starts before the file";
    }
    if (element.size() == 0 || layout.size() % element.size() != 0) {
      return "the layout is no whole number of elements";
    }
    if (layout.size() > 0 && layout.extent() <= 0) {
      return "the layout has no extent";
    }
    return layout.size() == 0 || ascends() ? null : "the layout's bytes overlap or go backwards";
  }

  /** Whether each byte of the view comes later in the file than the one before. */
  private boolean ascends() {
    long[] end = {0};
    boolean[] ascends = {layout.trueExtent() <= layout.extent()};
    DerivedType.forEachRun(
        layout,
        0,
        layout.size(),
        new RunVisitor() {
          @Override
          public void run(long address, long bytes) {
            runs(address, bytes, bytes, 1);
          }

          @Override
          public void runs(long address, long bytes, long stride, long count) {
            ascends[0] &= address >= end[0] && (count == 1 || stride >= bytes);
            end[0] = address + (count - 1) * stride + bytes;
          }
        });
    return ascends[0];
  }

  /** Whether the view is one stretch of the file. */
  boolean isDense() {
    return layout.size() == layout.extent() && layout.size() == layout.trueExtent();
  }

  /** Shows the stretches of the file behind some of the view, joined wherever they touch. */
  void forEachRun(long position, long bytes, RunVisitor visitor) {
    if (isDense()) {
      visitor.run(displacement + layout.trueLowerBound() + position, bytes);
      return;
    }
    long[] open = {0, 0};
    DerivedType.forEachRun(
        layout,
        position,
        bytes,
        (address, length) -> {
          if (open[1] > 0 && open[0] + open[1] != address) {
            visitor.run(displacement + open[0], open[1]);
            open[1] = 0;
          }
          open[0] = open[1] == 0 ? address : open[0];
          open[1] += length;
        });
    if (open[1] > 0) {
      visitor.run(displacement + open[0], open[1]);
    }
  }

  long addressOf(long position) {
    long[] found = {0};
    forEachRun(position, 1, (address, _) -> found[0] = address);
    return found[0];
  }

  /** A number that is equal for views of the same bytes, however their types were built. */
  long fingerprint() {
    long hash = element.size();
    for (long at = 0; layout.size() > 0 && at < SAMPLED_BYTES; at += at / 2 + 1) {
      hash = 31 * hash + addressOf(at);
    }
    return hash;
  }

  /** The first position from {@code low} whose address is at least this, or else {@code high}. */
  long positionOf(long address, long low, long high) {
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (addressOf(middle) < address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The offset of the first element that starts at or after an address. */
  long offsetOf(long address) {
    if (layout.size() == 0) {
      return 0;
    }
    long tiles = Math.max(address - displacement, 0) / layout.extent() + 1;
    return Math.ceilDiv(positionOf(address, 0, tiles * layout.size()), element.size());
  }
}
