package jmpi.internal.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SizeTest {
  @Test
  void growthThatWholeSizesAllowIsExact() {
    assertThat(Size.of(96, 96, 80).times(8, 1)).hasToString("192x192x160");
    assertThat(Size.of(7680, 3840).times(0.25, 1)).hasToString("3840x1920");
    assertThat(Size.of(64_000).times(120 / 15.0, 1)).hasToString("512000");
  }

  @Test
  void anyGrowthKeepsTheShapeAndEachRanksShare() {
    Random random = new Random(6);
    for (int trial = 0; trial < 2000; trial++) {
      Size base = Size.of(random.longs(1 + random.nextInt(3), 20, 300).toArray());
      int ranks = 1 + random.nextInt(200);
      Size grown = base.times(ranks, 1);
      assertThat(grown.volume() / ranks).isCloseTo(base.volume(), withinPercentage(2));
      for (int axis = 0; axis < base.sides().size(); axis++) {
        assertThat((double) grown.side(axis) / base.side(axis))
            .isCloseTo(Math.pow(ranks, 1.0 / base.sides().size()), withinPercentage(8));
      }
    }
  }

  @Test
  void longSidesMakeUpForOneThatCannotShrink() {
    Size small = Size.of(2000, 1000, 10).times(0.001, 4);
    assertThat(small.side(2)).isEqualTo(4);
    assertThat(small.volume()).isCloseTo(20_000, withinPercentage(1));
  }
}
