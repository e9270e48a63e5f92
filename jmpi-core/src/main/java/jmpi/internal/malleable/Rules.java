package jmpi.internal.malleable;

import java.time.Duration;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.SizeRules;

/** The one implementation of {@link SizeRules}. A number that is 0 sets no rule. */
public record Rules(int min, int max, int best, int step, Duration pause, long safePoints)
    implements SizeRules {
  public static final Rules ANY = new Rules(0, 0, 0, 0, Duration.ZERO, 0);

  public Rules {
    int most = max == 0 ? Integer.MAX_VALUE : max;
    if (min > most) {
      throw refusal("the minimum size " + min + " is above the maximum " + max);
    }
    if (best != 0 && (best < min || best > most)) {
      throw refusal("the preferred size " + best + " is not between the minimum and the maximum");
    }
  }

  @Override
  public Rules minimum(int ranks) {
    return new Rules(positive("the minimum size", ranks), max, best, step, pause, safePoints);
  }

  @Override
  public Rules maximum(int ranks) {
    return new Rules(min, positive("the maximum size", ranks), best, step, pause, safePoints);
  }

  @Override
  public Rules preferred(int ranks) {
    return new Rules(min, max, positive("the preferred size", ranks), step, pause, safePoints);
  }

  @Override
  public Rules factor(int factor) {
    if (factor < 2) {
      throw refusal("the factor must be at least 2, not " + factor);
    }
    return new Rules(min, max, best, factor, pause, safePoints);
  }

  @Override
  public Rules interval(Duration time) {
    if (time.isNegative()) {
      throw refusal("the time between resizes must not be negative: " + time);
    }
    return new Rules(min, max, best, step, time, safePoints);
  }

  @Override
  public Rules iterations(long safePoints) {
    if (safePoints < 0) {
      throw refusal("the safe points between resizes must not be negative: " + safePoints);
    }
    return new Rules(min, max, best, step, pause, safePoints);
  }

  static int positive(String what, int ranks) {
    if (ranks < 1) {
      throw refusal(what + " must be at least 1, not " + ranks);
    }
    return ranks;
  }

  private static MpiException refusal(String message) {
    return new MpiException(Kind.ARGUMENT, message);
  }
}
