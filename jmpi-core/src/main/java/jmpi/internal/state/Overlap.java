package jmpi.internal.state;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.state.Runs.Side;

/**
 * The cells that go from one local array to another: the product of each dimension's runs. Sender
 * and receiver work it out alike, so a message holds values only. It keeps its place, so that it
 * can be packed or unpacked a buffer at a time.
 */
final class Overlap {
  private final Runs[] runs;
  private final int last;
  private final long cells;

  // The place in each dimension: a series, a run of it, and an index of that.
  private final int[] series;
  private final int[] run;
  private final int[] within;
  private long remaining;

  private Overlap(Runs[] runs) {
    this.runs = runs;
    last = runs.length - 1;
    long product = 1;
    for (Runs dimension : runs) {
      product *= dimension.indices();
    }
    cells = product;
    remaining = product;
    series = new int[runs.length];
    run = new int[runs.length];
    within = new int[runs.length];
  }

  static Overlap between(Pieces[] source, Pieces[] target) {
    Runs[] runs = new Runs[source.length];
    for (int d = 0; d < runs.length; d++) {
      runs[d] = Runs.between(source[d], target[d]);
    }
    return new Overlap(runs);
  }

  /** Within one array: these cells less those that lie on themselves, in disjoint parts. */
  List<Overlap> thatMove() {
    List<Overlap> parts = new ArrayList<>();
    Runs[] part = runs.clone();
    for (int d = 0; d < runs.length; d++) {
      part[d] = runs[d].thatStay(false);
      parts.add(new Overlap(part.clone()));
      part[d] = runs[d].thatStay(true);
    }
    return parts;
  }

  long cells() {
    return cells;
  }

  long remaining() {
    return remaining;
  }

  /** Starts again, once all cells have been passed. */
  void rewind() {
    remaining = cells;
  }

  /** Copies the next {@code count} cells to the start of a buffer. */
  void pack(LocalArray source, Object buffer, int count) {
    for (int done = 0; done < count; ) {
      int length = Math.min(count - done, leftInRun());
      long line = line(Side.SOURCE, source);
      System.arraycopy(source.leaf(line), offset(Side.SOURCE, source, line), buffer, done, length);
      advance(length);
      done += length;
    }
  }

  /** Fills the next {@code count} cells from the start of a buffer. */
  void unpack(Object buffer, int count, LocalArray target) {
    for (int done = 0; done < count; ) {
      int length = Math.min(count - done, leftInRun());
      long line = line(Side.TARGET, target);
      System.arraycopy(buffer, done, target.leaf(line), offset(Side.TARGET, target, line), length);
      advance(length);
      done += length;
    }
  }

  /** Copies all remaining cells. */
  void copy(LocalArray source, LocalArray target) {
    while (remaining > 0) {
      int length = leftInRun();
      long from = line(Side.SOURCE, source);
      long to = line(Side.TARGET, target);
      System.arraycopy(
          source.leaf(from),
          offset(Side.SOURCE, source, from),
          target.leaf(to),
          offset(Side.TARGET, target, to),
          length);
      advance(length);
    }
  }

  private Runs.Series current(int dimension) {
    return runs[dimension].series().get(series[dimension]);
  }

  private int leftInRun() {
    return current(last).length - within[last];
  }

  private int index(Side side, int dimension) {
    return current(dimension).start(side, run[dimension]) + within[dimension];
  }

  private long line(Side side, LocalArray array) {
    long line = 0;
    for (int d = 0; d < last; d++) {
      line = line * array.length(d) + index(side, d);
    }
    return line;
  }

  private int offset(Side side, LocalArray array, long line) {
    return array.lineStart(line) + index(side, last);
  }

  private void advance(int length) {
    remaining -= length;
    for (int d = last, step = length; d >= 0; d--, step = 1) {
      within[d] += step;
      if (within[d] < current(d).length) {
        return;
      }
      within[d] = 0;
      if (++run[d] < current(d).repeats) {
        return;
      }
      run[d] = 0;
      if (++series[d] < runs[d].series().size()) {
        return;
      }
      series[d] = 0;
    }
  }
}
