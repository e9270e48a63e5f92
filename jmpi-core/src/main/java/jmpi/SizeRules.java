package jmpi;

import java.time.Duration;
import jmpi.internal.malleable.Rules;

/**
 * The sizes that a {@link Malleable} job may take, and how often. It is immutable. The user's flags
 * for {@code jmpirun} can narrow these rules, but not widen them.
 */
public sealed interface SizeRules permits Rules {
  /** Any size, at any safe point. */
  static SizeRules any() {
    return Rules.ANY;
  }

  /** With no fewer ranks than this. */
  SizeRules minimum(int ranks);

  /** With no more ranks than this. */
  SizeRules maximum(int ranks);

  /** With a size beyond which the job does not grow just because more slots are free. */
  SizeRules preferred(int ranks);

  /** With sizes that change only by powers of this factor: 2 allows 3, 6 and 12 ranks in turn. */
  SizeRules factor(int factor);

  /** With at least this time from one resize to the next. */
  SizeRules interval(Duration time);

  /** With at least so many safe points from one resize to the next. */
  SizeRules iterations(long safePoints);
}
