package jmpi.launcher.profile;

import jmpi.internal.profile.RankProfile;

/** A rank's last profile, and where it was taken. */
public record Rank(int number, String host, HostClock clock, RankProfile profile) {
  /** By jmpirun's clock. */
  long start() {
    return clock.toOurs(profile.start());
  }

  long end() {
    return clock.toOurs(profile.end());
  }

  double mpiPercent() {
    return Units.percent(profile.insideNanos(), profile.nanos());
  }

  long calls() {
    return profile.calls().stream().mapToLong(RankProfile.Calls::count).sum();
  }

  long bytesSent() {
    return profile.traffic().stream().mapToLong(RankProfile.Traffic::bytes).sum();
  }
}
