package jmpi.internal.state;

import java.util.List;

/**
 * The whole array with its outer halos, as boxes of bounded size that follow in row-major order.
 */
final class Slabs {
  private final List<Cut> cuts;

  /** A slab is one index thick in the dimensions before this, and whole in those after it. */
  private final int sliced;

  private final long thickness;
  private final long slices;
  private final int mostCells;

  Slabs(List<Cut> cuts, int limit) {
    this.cuts = cuts;
    int d = cuts.size() - 1;
    long inner = 1;
    while (d > 0 && cuts.get(d).extent() <= limit / inner) {
      inner *= cuts.get(d--).extent();
    }
    sliced = d;
    thickness = Math.min(limit / inner, cuts.get(d).extent());
    slices = Math.ceilDiv(cuts.get(d).extent(), thickness);
    mostCells = (int) (thickness * inner);
  }

  int mostCells() {
    return mostCells;
  }

  long count() {
    long count = slices;
    for (int d = 0; d < sliced; d++) {
      count *= cuts.get(d).extent();
    }
    return count;
  }

  /** The shape of an array that has room for any slab, which then fills its first cells. */
  long[] shape() {
    long[] shape = new long[cuts.size()];
    for (int d = 0; d < shape.length; d++) {
      shape[d] = d < sliced ? 1 : d == sliced ? thickness : cuts.get(d).extent();
    }
    return shape;
  }

  int cells(long slab) {
    return (int) (mostCells / thickness * thicknessOf(slab));
  }

  /** What a rank has of a slab: rank 0 all, and the others nothing. */
  Pieces[] of(long slab, int rank) {
    Pieces[] box = new Pieces[cuts.size()];
    long outer = slab / slices;
    for (int d = box.length - 1; d >= 0; d--) {
      Cut cut = cuts.get(d);
      long start = 0;
      long length = cut.extent();
      if (d == sliced) {
        start = slab % slices * thickness;
        length = thicknessOf(slab);
      } else if (d < sliced) {
        start = outer % cut.extent();
        length = 1;
        outer /= cut.extent();
      }
      box[d] = new Pieces.Single(start - cut.before(), rank == 0 ? (int) length : 0);
    }
    return box;
  }

  private long thicknessOf(long slab) {
    return Math.min(thickness, cuts.get(sliced).extent() - slab % slices * thickness);
  }
}
