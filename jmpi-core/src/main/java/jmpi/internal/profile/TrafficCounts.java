package jmpi.internal.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jmpi.internal.profile.RankProfile.Traffic;

/** What a rank has sent to each peer. Only the engine's owner adds; a reader may lag behind it. */
final class TrafficCounts {
  /** For each peer its messages, then its bytes. */
  private volatile long[] counts = new long[0];

  void add(int peer, long bytes) {
    long[] known = counts;
    if (2 * peer >= known.length) {
      known = Arrays.copyOf(known, 4 * (peer + 1));
      counts = known;
    }
    known[2 * peer]++;
    known[2 * peer + 1] += bytes;
  }

  List<Traffic> all() {
    long[] known = counts;
    List<Traffic> all = new ArrayList<>();
    for (int peer = 0; 2 * peer < known.length; peer++) {
      if (known[2 * peer] > 0) {
        all.add(new Traffic(peer, known[2 * peer], known[2 * peer + 1]));
      }
    }
    return all;
  }
}
