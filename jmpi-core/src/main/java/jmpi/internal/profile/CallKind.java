package jmpi.internal.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.profile.RankProfile.Calls;
import org.jspecify.annotations.Nullable;

/** All that a rank knows of one kind of call, such as allReduce. */
final class CallKind {
  private static final int MAX_SITES = 200;
  private static final String OTHER_SITES = "(other sites)";

  final String name;
  final Durations durations = new Durations();
  int underWay;

  /** By the number of bits in a call's size. */
  private final @Nullable Stratum[] strata = new Stratum[Long.SIZE + 1];

  private final Map<String, Site> sites = new HashMap<>();

  CallKind(String name) {
    this.name = name;
  }

  Stratum stratum(long bytes) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(bytes);
    Stratum stratum = strata[bits];
    if (stratum == null) {
      stratum = new Stratum();
      strata[bits] = stratum;
    }
    return stratum;
  }

  void sample(String place, long bytes, long nanos, double chance) {
    String kept = sites.size() < MAX_SITES || sites.containsKey(place) ? place : OTHER_SITES;
    Site site = sites.get(kept);
    if (site == null) {
      site = new Site();
      sites.put(kept, site);
    }
    site.samples++;
    site.durations.add(nanos, Math.round(1 / chance));
    stratum(bytes).sample(site, bytes, nanos, chance);
  }

  /** Adds this kind's total to one list, and its sites to the other. */
  void report(List<Calls> totals, List<Calls> bySite) {
    for (Site site : sites.values()) {
      site.estimate = new Tally();
      site.estimated = false;
    }
    long count = 0;
    long bytes = 0;
    long nanos = 0;
    for (Stratum stratum : strata) {
      if (stratum != null) {
        count += stratum.count();
        bytes += stratum.bytes();
        nanos += stratum.nanos();
        stratum.divide();
      }
    }
    if (count == 0) {
      return;
    }
    byte[] all = durations.encode();
    totals.add(new Calls(name, "", count, bytes, nanos, count, false, all));
    for (Map.Entry<String, Site> entry : sites.entrySet()) {
      Site site = entry.getValue();
      bySite.add(
          new Calls(
              name,
              entry.getKey(),
              Math.round(site.estimate.count),
              Math.round(site.estimate.bytes),
              Math.round(site.estimate.nanos),
              site.samples,
              site.estimated,
              sites.size() == 1 ? all : site.durations.encode()));
    }
  }
}
