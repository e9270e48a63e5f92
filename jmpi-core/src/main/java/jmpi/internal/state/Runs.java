package jmpi.internal.state;

import java.util.ArrayList;
import java.util.List;

/** The indices of one dimension that a source owns and a target holds, as runs in both arrays. */
final class Runs {
  /** Which of the two arrays an index is in. */
  enum Side {
    SOURCE,
    TARGET
  }

  /** Runs of one length at even distances, so that a cyclic array needs no entry for each block. */
  static final class Series {
    final int length;
    int repeats = 1;
    private final int source;
    private final int target;
    private int sourceStep;
    private int targetStep;

    private Series(int source, int target, int length) {
      this.source = source;
      this.target = target;
      this.length = length;
    }

    int start(Side side, int repeat) {
      return side == Side.SOURCE ? source + repeat * sourceStep : target + repeat * targetStep;
    }

    private boolean extend(int nextSource, int nextTarget, int nextLength) {
      if (repeats == 1) {
        sourceStep = nextSource - source;
        targetStep = nextTarget - target;
      }
      boolean follows =
          nextLength == length
              && nextSource == start(Side.SOURCE, repeats)
              && nextTarget == start(Side.TARGET, repeats);
      repeats += follows ? 1 : 0;
      return follows;
    }
  }

  private final List<Series> series = new ArrayList<>();
  private long indices;

  static Runs between(Pieces source, Pieces target) {
    Runs runs = new Runs();
    if (source.count() == 0) {
      return runs;
    }
    long limit = source.end(source.count() - 1);
    int t = target.firstBeyond(source.start(0));
    int first = t < target.count() ? source.firstBeyond(target.start(t)) : 0;
    for (; t < target.count() && target.start(t) < limit; t++) {
      while (source.end(first) <= target.start(t)) {
        first++;
      }
      for (int s = first; s < source.count() && source.start(s) < target.end(t); s++) {
        long start = Math.max(source.start(s), target.start(t));
        runs.add(
            source.local(s) + (int) (start - source.start(s)),
            target.local(t) + (int) (start - target.start(t)),
            (int) (Math.min(source.end(s), target.end(t)) - start));
      }
    }
    return runs;
  }

  /** Within one array: the runs that lie on themselves, or else those that do not. */
  Runs thatStay(boolean stay) {
    Runs chosen = new Runs();
    for (Series runs : series) {
      for (int repeat = 0; repeat < runs.repeats; repeat++) {
        int source = runs.start(Side.SOURCE, repeat);
        int target = runs.start(Side.TARGET, repeat);
        if ((source == target) == stay) {
          chosen.add(source, target, runs.length);
        }
      }
    }
    return chosen;
  }

  List<Series> series() {
    return series;
  }

  /** The sum of the runs' lengths. */
  long indices() {
    return indices;
  }

  private void add(int source, int target, int length) {
    if (series.isEmpty() || !series.getLast().extend(source, target, length)) {
      series.add(new Series(source, target, length));
    }
    indices += length;
  }
}
