package jmpi.launcher.profile;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Turns a host's times into jmpirun's. A host that is asked the time answers somewhere within the
 * round trip, so the quickest trip tells its offset best. Clocks drift, so there is one such trip
 * for each stretch of the job, and offsets between them are interpolated.
 */
public final class HostClock {
  private static final long STRETCH_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** A trip this many times slower than the quickest says less than its neighbours do. */
  private static final int SLOWEST_USEFUL = 4;

  private record Trip(long hostNanos, long offset, long nanos) {}

  private final Map<Long, Trip> quickestOfStretch = new TreeMap<>();
  private final NavigableMap<Long, Trip> useful = new TreeMap<>();

  /** Notes that the host's clock showed {@code hostNanos} between two times of jmpirun's. */
  public void add(long asked, long hostNanos, long answered) {
    long nanos = answered - asked;
    quickestOfStretch.merge(
        Math.floorDiv(asked, STRETCH_NANOS),
        new Trip(hostNanos, hostNanos - (asked + nanos / 2), nanos),
        (old, next) -> next.nanos < old.nanos ? next : old);
    useful.clear();
  }

  /** A clock that has never been asked is taken for jmpirun's own. */
  long toOurs(long hostNanos) {
    Map.Entry<Long, Trip> before = useful().floorEntry(hostNanos);
    Map.Entry<Long, Trip> after = useful().higherEntry(hostNanos);
    if (before == null) {
      return after == null ? hostNanos : hostNanos - after.getValue().offset;
    }
    Trip from = before.getValue();
    if (after == null) {
      return hostNanos - from.offset;
    }
    Trip to = after.getValue();
    double way = (double) (hostNanos - from.hostNanos) / (to.hostNanos - from.hostNanos);
    return hostNanos - from.offset - Math.round(way * (to.offset - from.offset));
  }

  /** The most by which an offset that is used can be wrong. */
  long errorNanos() {
    return useful().values().stream().mapToLong(Trip::nanos).max().orElse(0) / 2;
  }

  private NavigableMap<Long, Trip> useful() {
    if (useful.isEmpty() && !quickestOfStretch.isEmpty()) {
      long quickest = quickestOfStretch.values().stream().mapToLong(Trip::nanos).min().orElse(0);
      for (Trip trip : quickestOfStretch.values()) {
        if (trip.nanos <= SLOWEST_USEFUL * quickest) {
          useful.put(trip.hostNanos, trip);
        }
      }
    }
    return useful;
  }
}
