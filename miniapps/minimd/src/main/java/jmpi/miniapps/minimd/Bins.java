package jmpi.miniapps.minimd;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Atoms sorted into a grid of bins over this rank's brick and its margin. Bins follow each other
 * along x, so the atoms near a point are a few runs of slots, one for each row of bins.
 */
final class Bins {
  private static final int NO_BIN = -1;

  private final double reach;
  private final double[] origin = new double[Domain.AXES];
  private final double[] size = new double[Domain.AXES];
  private final double[] perSize = new double[Domain.AXES];
  private final int[] count = new int[Domain.AXES];
  private final int[] firstSlot;
  private int[] atomIn = new int[0];
  private int[] slotOf = new int[0];
  private double[] position = new double[0];

  /** A grid with {@code inBox[axis]} bins along each side of the whole box. */
  Bins(Domain domain, int[] inBox, double reach) {
    this.reach = reach;
    for (int axis = 0; axis < Domain.AXES; axis++) {
      origin[axis] = domain.low(axis) - reach;
      size[axis] = domain.side(axis) / inBox[axis];
      perSize[axis] = 1 / size[axis];
      count[axis] = (int) countAlong(axis, domain, inBox, reach);
    }
    firstSlot = new int[count[0] * count[1] * count[2] + 1];
  }

  /** How many bins such a grid has. */
  static double count(Domain domain, int[] inBox, double reach) {
    return countAlong(0, domain, inBox, reach)
        * countAlong(1, domain, inBox, reach)
        * countAlong(2, domain, inBox, reach);
  }

  private static double countAlong(int axis, Domain domain, int[] inBox, double reach) {
    return Math.ceil((domain.width(axis) + 2 * reach) * inBox[axis] / domain.side(axis));
  }

  /** A counting sort of the chosen atoms from {@code first} to {@code end}. */
  void fill(double[] positions, int first, int end, IntPredicate chosen) {
    if (slotOf.length < end - first) {
      slotOf = new int[Atoms.roomFor(end - first)];
      atomIn = new int[slotOf.length];
      position = new double[3 * slotOf.length];
    }
    // Each loop has a method of its own, or the JIT would compile all three again for each.
    countAtoms(positions, first, end, chosen);
    sumCounts();
    placeAtoms(positions, first, end);
  }

  /** Leaves each atom's bin in place of its slot. */
  private void countAtoms(double[] positions, int first, int end, IntPredicate chosen) {
    Arrays.fill(firstSlot, 0);
    for (int atom = first; atom < end; atom++) {
      int bin = NO_BIN;
      if (chosen.test(atom)) {
        bin = binOf(positions, atom);
        firstSlot[bin]++;
      }
      slotOf[atom - first] = bin;
    }
  }

  private void sumCounts() {
    for (int bin = 1; bin < firstSlot.length; bin++) {
      firstSlot[bin] += firstSlot[bin - 1];
    }
  }

  /** Each bin's entry is its end, and counts down to its start as the bin is filled. */
  private void placeAtoms(double[] positions, int first, int end) {
    for (int atom = end - 1; atom >= first; atom--) {
      int bin = slotOf[atom - first];
      if (bin != NO_BIN) {
        int slot = --firstSlot[bin];
        slotOf[atom - first] = slot;
        atomIn[slot] = atom;
        System.arraycopy(positions, 3 * atom, position, 3 * slot, 3);
      }
    }
  }

  /** The atoms in the order of their slots. */
  int[] order() {
    return atomIn;
  }

  /** The slot of the atom that is this many after the first. */
  int slotOf(int index) {
    return slotOf[index];
  }

  /** Adds the atoms within reach of a point, from {@code minSlot} on and but for {@code skip}. */
  void search(double x, double y, double z, int minSlot, int skip, Found found) {
    int lastZ = index(2, z + reach);
    int firstY = index(1, y - reach);
    int lastY = index(1, y + reach);
    for (int k = index(2, z - reach); k <= lastZ; k++) {
      double leftInPlane = reach * reach - squaredGap(2, k, z);
      for (int j = firstY; j <= lastY; j++) {
        int row = (k * count[1] + j) * count[0];
        if (firstSlot[row + count[0]] <= minSlot) {
          continue;
        }
        double leftInRow = leftInPlane - squaredGap(1, j, y);
        if (leftInRow >= 0) {
          double halfChord = Math.sqrt(leftInRow);
          int from = Math.max(minSlot, firstSlot[row + index(0, x - halfChord)]);
          int to = firstSlot[row + index(0, x + halfChord) + 1];
          if (skip >= from && skip < to) {
            scan(x, y, z, from, skip, found);
            from = skip + 1;
          }
          scan(x, y, z, from, to, found);
        }
      }
    }
  }

  private void scan(double x, double y, double z, int from, int to, Found found) {
    int[] atoms = found.roomFor(to - from);
    int size = found.size;
    long limit = Squares.limit(reach) + 1;
    for (int slot = from; slot < to; slot++) {
      double dx = x - position[3 * slot];
      double dy = y - position[3 * slot + 1];
      double dz = z - position[3 * slot + 2];
      atoms[size] = atomIn[slot];
      size += Squares.below(dx * dx + dy * dy + dz * dz, limit);
    }
    found.size = size;
  }

  /** The square of the distance from a coordinate to a layer of bins. */
  private double squaredGap(int axis, int layer, double coordinate) {
    double gap = Math.abs(coordinate - origin[axis] - (layer + 0.5) * size[axis]) - size[axis] / 2;
    // Half of gap + |gap| is the gap, or 0 from inside the layer.
    double outside = (gap + Math.abs(gap)) / 2;
    return outside * outside;
  }

  private int binOf(double[] positions, int atom) {
    int row = index(2, positions[3 * atom + 2]) * count[1] + index(1, positions[3 * atom + 1]);
    return row * count[0] + index(0, positions[3 * atom]);
  }

  private int index(int axis, double coordinate) {
    int index = (int) ((coordinate - origin[axis]) * perSize[axis]);
    return Math.max(0, Math.min(index, count[axis] - 1));
  }

  /** The atoms that searches have found. */
  static final class Found {
    int[] atoms = new int[0];
    int size;

    private int[] roomFor(int more) {
      if (size + more > atoms.length) {
        atoms = Arrays.copyOf(atoms, 2 * (size + more));
      }
      return atoms;
    }
  }
}
