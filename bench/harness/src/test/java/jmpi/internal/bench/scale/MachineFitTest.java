package jmpi.internal.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineFitTest {
  @ParameterizedTest
  @CsvSource({
    "1, 4, 1, 1",
    "2, 24, 1, 1",
    "8, 16, 2, 1",
    "128, 256, 8, 1",
    "32, 4, 2, 0.125",
    "2, 1, 0.5, 0.5"
  })
  void strongProblemGrowsWithTheCoresAndBothShrinkToFitTheMemory(
      int cores, double gibibytes, double strong, double weak) {
    double bytes = gibibytes * (1 << 30);
    MachineFit fit = new MachineFit(cores, bytes, bytes / cores);
    assertThat(fit.scale(Mode.STRONG)).isEqualTo(strong);
    assertThat(fit.scale(Mode.WEAK)).isEqualTo(weak);
  }

  @Test
  void otherLoadLeavesOutOurOwnTime() {
    CpuTimes start = new CpuTimes(2, 1000, 500, 100);
    assertThat(start.otherLoadUntil(new CpuTimes(2, 1400, 900, 498))).isZero();
    assertThat(start.otherLoadUntil(new CpuTimes(2, 1400, 900, 296))).isEqualTo(1);
  }
}
