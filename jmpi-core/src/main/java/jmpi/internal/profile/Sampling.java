package jmpi.internal.profile;

import java.util.SplittableRandom;

/**
 * Chooses the calls whose site is looked up. A walk of the stack takes microseconds, longer than
 * many a call, so there are about a thousand a second at most: half go to calls by their duration,
 * to find where the time goes, and half evenly to the strata, to count the short calls.
 *
 * <p>A call's chance is known, so that a sample can stand for as many calls as is fair, and the
 * draw is random, so that no loop can fall into step with it.
 */
final class Sampling {
  /** So many calls of each stratum are all looked up, which makes a small program's sites exact. */
  private static final int FIRST_CALLS = 64;

  private static final double LEAST_SAMPLES = 32;
  private static final double NANOS_PER_WALK = 2_000_000;

  private final SplittableRandom random;
  private int strata;

  Sampling(long seed) {
    random = new SplittableRandom(seed);
  }

  /** The chance for a call that follows {@code earlier} ones of its stratum. */
  double chance(long earlier, long callNanos, long elapsedNanos) {
    if (earlier == 0) {
      strata++;
    }
    if (earlier < FIRST_CALLS) {
      return 1;
    }
    double wanted = LEAST_SAMPLES + elapsedNanos / (NANOS_PER_WALK * strata);
    double byCount = wanted / earlier;
    double byDuration = callNanos * (1 / NANOS_PER_WALK);
    double chance = byCount > byDuration ? byCount : byDuration;
    return chance < 1 ? chance : 1;
  }

  boolean draws(double chance) {
    return random.nextDouble() < chance;
  }
}
