package jmpi.launcher.profile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jmpi.internal.profile.RankProfile;
import jmpi.internal.profile.RankProfile.Calls;
import jmpi.internal.profile.RankProfile.Pauses;
import jmpi.internal.profile.RankProfile.Span;
import jmpi.internal.profile.RankProfile.Traffic;
import org.HdrHistogram.Histogram;

/** Profiles of jobs that would be too large, or too irregular, to run in a test. */
final class MadeUp {
  static final long MILLI = 1_000_000;

  private MadeUp() {}

  /**
   * Ranks in a ring, for 1 s. Rank r spends 100 + r % 128 * 4 ms in ten calls at each of two sites.
   */
  static JobProfile ring(int size, String text) {
    List<Rank> ranks =
        IntStream.range(0, size).mapToObj(rank -> rank(rank, size, text, new HostClock())).toList();
    return new JobProfile(text, "", ranks, List.of());
  }

  static Rank rank(int rank, int size, String text, HostClock clock) {
    long inside = (100 + rank % 128 * 4) * MILLI;
    RankProfile profile =
        new RankProfile(
            true,
            0,
            1000 * MILLI,
            inside,
            "",
            new Pauses(rank, rank * MILLI, rank == 0 ? 0 : MILLI),
            List.of(
                calls("send", "", inside / 4, false),
                calls("allReduce", "", inside * 3 / 4, false)),
            List.of(
                calls("send", "demo.heat.Halo.swap(" + text + ":12)", inside / 4, false),
                calls("allReduce", "demo.heat.Solver.dot(Solver.java:40)", inside * 3 / 4, true)),
            List.of(new Traffic((rank + 1) % size, 10, 8_000_000), new Traffic(rank, 10, 80)),
            List.of(new Span("send", text, 1, MILLI, (rank + 1) * 1000L, 8)),
            0);
    return new Rank(rank, text + rank / 16, clock, profile);
  }

  private static Calls calls(String name, String site, long nanos, boolean estimated) {
    Histogram histogram = new Histogram(2);
    histogram.recordValueWithCount(nanos / 10, 10);
    ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoByteBuffer(bytes);
    return new Calls(
        name,
        site,
        10,
        80,
        nanos,
        estimated ? 4 : 10,
        estimated,
        Arrays.copyOf(bytes.array(), length));
  }
}
