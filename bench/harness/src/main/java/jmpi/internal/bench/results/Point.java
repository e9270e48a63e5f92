package jmpi.internal.bench.results;

import jmpi.internal.text.Text;

/**
 * What a run measures, and so what its repetitions share.
 *
 * @param mode {@link #STRONG} or {@link #WEAK}; for a probe, the place of its host or link in the
 *     hostfile
 * @param ranks for a probe, its parallel streams
 */
public record Point(String app, String environment, String mode, int ranks) {
  /** The whole problem stays the same as ranks are added. */
  public static final String STRONG = "strong";

  /** Each rank's share stays the same as ranks are added. */
  public static final String WEAK = "weak";

  /** Whether this belongs to a scaling study and not to a probe. */
  public boolean scales() {
    return mode.equals(STRONG) || mode.equals(WEAK);
  }

  /** The point in words, less its environment. */
  public String describe() {
    return app + " " + mode + (scales() ? " at " + Text.count(ranks, "rank") : "");
  }

  /** Equal for the points of one application, environment and mode. */
  public Point series() {
    return new Point(app, environment, mode, 0).key();
  }

  /** Equal for points that differ only in letter case. */
  public Point key() {
    return new Point(Text.key(app), Text.key(environment), mode, ranks);
  }
}
