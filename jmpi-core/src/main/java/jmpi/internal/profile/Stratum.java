package jmpi.internal.profile;

import java.util.HashMap;
import java.util.Map;

/**
 * Calls of one kind and about one size. Their totals are exact, and only their division among call
 * sites rests on samples; so the figures of a site that has its strata to itself are right.
 */
final class Stratum {
  private static final class Share {
    /** Calls that were sure to be sampled, and stand for themselves alone. */
    final Tally sure = new Tally();

    /** The others that were, each weighted by the inverse of its chance. */
    final Tally drawn = new Tally();
  }

  private final Map<Site, Share> shares = new HashMap<>();
  private final Tally unsure = new Tally();
  private long count;
  private long bytes;
  private long nanos;

  long count() {
    return count;
  }

  long bytes() {
    return bytes;
  }

  long nanos() {
    return nanos;
  }

  /** Counts a call whose site is looked up with this chance. */
  void add(long callBytes, long callNanos, double chance) {
    count++;
    bytes += callBytes;
    nanos += callNanos;
    if (chance < 1) {
      unsure.add(1, callBytes, callNanos);
    }
  }

  /** Notes the site of a call that has been counted. */
  void sample(Site site, long callBytes, long callNanos, double chance) {
    Share share = shares.get(site);
    if (share == null) {
      share = new Share();
      shares.put(site, share);
    }
    (chance < 1 ? share.drawn : share.sure).add(1 / chance, callBytes, callNanos);
  }

  /** Adds to each site's estimate its part of this stratum. */
  void divide() {
    Tally drawn = new Tally();
    Tally sure = new Tally();
    for (Share share : shares.values()) {
      drawn.add(share.drawn);
      sure.add(share.sure);
    }
    for (Map.Entry<Site, Share> entry : shares.entrySet()) {
      Share share = entry.getValue();
      double ofCount = part(share.drawn.count, drawn.count, share.sure.count / sure.count);
      Tally estimate = entry.getKey().estimate;
      estimate.add(share.sure);
      estimate.count += unsure.count * ofCount;
      estimate.bytes += unsure.bytes * part(share.drawn.bytes, drawn.bytes, ofCount);
      estimate.nanos += unsure.nanos * part(share.drawn.nanos, drawn.nanos, ofCount);
      entry.getKey().estimated |= unsure.count > 0;
    }
  }

  private static double part(double own, double all, double fallback) {
    return all > 0 ? own / all : fallback;
  }
}
