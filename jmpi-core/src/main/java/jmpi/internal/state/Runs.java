package jmpi.internal.state;

import java.util.Arrays;

/** The indices of one dimension that a source owns and a target holds, as runs in both arrays. */
final class Runs {
  /** Which of the two arrays an index is in. */
  enum Side {
    SOURCE,
    TARGET
  }

  private int[] sources = new int[2];
  private int[] targets = new int[2];
  private int[] lengths = new int[2];
  private int count;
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
    for (int run = 0; run < count; run++) {
      if ((sources[run] == targets[run]) == stay) {
        chosen.add(sources[run], targets[run], lengths[run]);
      }
    }
    return chosen;
  }

  int count() {
    return count;
  }

  /** The sum of the lengths. */
  long indices() {
    return indices;
  }

  int start(Side side, int run) {
    return side == Side.SOURCE ? sources[run] : targets[run];
  }

  int length(int run) {
    return lengths[run];
  }

  private void add(int source, int target, int length) {
    if (count == lengths.length) {
      sources = Arrays.copyOf(sources, 2 * count);
      targets = Arrays.copyOf(targets, 2 * count);
      lengths = Arrays.copyOf(lengths, 2 * count);
    }
    sources[count] = source;
    targets[count] = target;
    lengths[count++] = length;
    indices += length;
  }
}
