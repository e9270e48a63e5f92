package jmpi.internal.bench.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CurveTest {
  /** A fan whose protocol changes above 4 KiB. */
  private static double truth(int ranks, long bytes) {
    return bytes <= 4096
        ? 1 + 0.002 * bytes + (ranks - 2) * (0.3 + 0.001 * bytes)
        : 25 + 0.0005 * bytes + (ranks - 2) * (8 + 0.0005 * bytes);
  }

  private static Curve fit(double noise, int... rankCounts) {
    Random random = new Random(6);
    List<Sample> samples = new ArrayList<>();
    for (int ranks : rankCounts) {
      for (long bytes = 8; bytes <= 1 << 22; bytes *= 2) {
        double time = truth(ranks, bytes) * (1 + noise * random.nextGaussian());
        samples.add(new Sample(Sample.Link.HOST, Sample.Pattern.FANOUT, ranks, bytes, time));
      }
    }
    return Curve.fit(samples);
  }

  @Test
  void breakIsFoundWhereTheProtocolChanges() {
    assertThat(fit(0.02, 2, 4, 8).pieces())
        .extracting(piece -> piece.samples().getLast().bytes())
        .containsExactly(4096L, 1L << 22);
  }

  @Test
  void noisySamplesPredictSizesAndRankCountsThatWereNotRun() {
    Curve curve = fit(0.02, 2, 4, 8);
    for (long bytes : new long[] {1, 3000, 100_000, 50_000_000}) {
      assertThat(curve.microseconds(100, bytes)).isCloseTo(truth(100, bytes), withinPercentage(5));
    }
  }

  @Test
  void fanOfOneRankCountGrowsWithTheRanksItServes() {
    assertThat(fit(0, 2).microseconds(5, 1000))
        .isCloseTo(4 * truth(2, 1000), withinPercentage(0.01));
  }

  @Test
  void timesThatFallWithSizeNeverPredictANegativeOne() {
    List<Sample> falling =
        List.of(
            new Sample(Sample.Link.HOST, Sample.Pattern.PINGPONG, 2, 8, 2),
            new Sample(Sample.Link.HOST, Sample.Pattern.PINGPONG, 2, 16, 1));
    assertThat(Curve.fit(falling).microseconds(2, 1 << 20)).isPositive();
  }
}
