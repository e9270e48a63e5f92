package jmpi.miniapps.minife;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;

/**
 * Which elements each rank has. Every rank works out all the boxes, so none has to ask for them.
 *
 * @param whole all elements
 * @param boxes each rank's elements; some are empty if the mesh is too small to go round
 */
record Partition(Box whole, List<Box> boxes) {
  /** A plane between boxes, and the way that it is to move: +1 or -1. */
  private record Shift(int axis, int plane, int step) {
    int applyTo(int side) {
      return side == plane ? side + step : side;
    }
  }

  /** Recursive bisection, across z, y and x in turn. */
  static Partition bisect(Box whole, int ranks) {
    List<Box> boxes = new ArrayList<>();
    bisect(whole, ranks, Box.Z, boxes);
    return new Partition(whole, boxes);
  }

  private static void bisect(Box box, int ranks, int axis, List<Box> boxes) {
    if (ranks == 1) {
      boxes.add(box);
      return;
    }
    int upperRanks = ranks - ranks / 2;
    int cut = box.high(axis) - (int) (box.length(axis) * ((double) upperRanks / ranks));
    int nextAxis = (axis + 2) % 3;
    bisect(box.with(axis, box.low(axis), cut), ranks - upperRanks, nextAxis, boxes);
    bisect(box.with(axis, cut, box.high(axis)), upperRanks, nextAxis, boxes);
  }

  /** A rank's nodes: the low corner of each of its elements, and the mesh's high faces. */
  Box nodes(int rank) {
    Box box = boxes.get(rank);
    if (box.isEmpty()) {
      return Box.EMPTY;
    }
    for (int axis = Box.X; axis <= Box.Z; axis++) {
      if (box.high(axis) == whole.high(axis)) {
        box = box.with(axis, box.low(axis), box.high(axis) + 1);
      }
    }
    return box;
  }

  /** How far the largest or smallest box is from the average, in per cent. */
  double imbalance() {
    LongSummaryStatistics sizes = sizes();
    double average = sizes.getAverage();
    return 100 * Math.max(sizes.getMax() - average, average - sizes.getMin()) / average;
  }

  /** The sample standard deviation of the boxes' sizes, in per cent of their average. */
  double deviation() {
    double average = sizes().getAverage();
    double squares = 0;
    for (Box box : boxes) {
      squares += Math.pow((double) box.count() - average, 2);
    }
    return boxes.size() == 1 ? 0 : 100 * Math.sqrt(squares / (boxes.size() - 1)) / average;
  }

  /** Grows the largest box and shrinks the smallest, until this imbalance or as near as can be. */
  Partition unbalanced(double percent) {
    Set<List<Box>> seen = new HashSet<>();
    Partition partition = this;
    while (partition.imbalance() < percent && seen.add(partition.boxes)) {
      partition = partition.worsened();
    }
    return partition;
  }

  private Partition worsened() {
    Box largest = boxes.getFirst();
    Box smallest = largest;
    for (Box box : boxes) {
      largest = box.count() >= largest.count() ? box : largest;
      smallest = box.count() < smallest.count() ? box : smallest;
    }
    Partition grown = innerSide(largest, 0, +1).filter(this::fits).map(this::shifted).orElse(this);
    return innerSide(smallest, 3, -1).filter(this::fits).map(grown::shifted).orElse(grown);
  }

  /** The first side of a box that faces another, to be moved outwards (+1) or inwards (-1). */
  private Optional<Shift> innerSide(Box box, int minLength, int outwards) {
    for (int axis = Box.Z; axis >= Box.X; axis--) {
      if (box.length(axis) >= minLength && box.high(axis) < whole.high(axis)) {
        return Optional.of(new Shift(axis, box.high(axis), outwards));
      }
      if (box.length(axis) >= minLength && box.low(axis) > whole.low(axis)) {
        return Optional.of(new Shift(axis, box.low(axis), -outwards));
      }
    }
    return Optional.empty();
  }

  /** Whether the plane is inside the mesh, and moving it leaves each box at least one layer. */
  private boolean fits(Shift shift) {
    int axis = shift.axis();
    for (Box box : boxes) {
      int squeezedSide = shift.step() > 0 ? box.low(axis) : box.high(axis);
      if (squeezedSide == shift.plane() && box.length(axis) < 2) {
        return false;
      }
    }
    return shift.plane() > whole.low(axis) && shift.plane() < whole.high(axis);
  }

  private Partition shifted(Shift shift) {
    int axis = shift.axis();
    List<Box> moved = new ArrayList<>();
    for (Box box : boxes) {
      moved.add(box.with(axis, shift.applyTo(box.low(axis)), shift.applyTo(box.high(axis))));
    }
    return new Partition(whole, moved);
  }

  private LongSummaryStatistics sizes() {
    LongSummaryStatistics sizes = new LongSummaryStatistics();
    for (Box box : boxes) {
      sizes.accept(box.count());
    }
    return sizes;
  }
}
