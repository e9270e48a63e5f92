package jmpi.internal.bench.report;

import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bench.Call;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareTest {
  private static final String BASE =
      HEADER + "a,x,strong,1,1,10\nb,x,strong,1,1,10\nb,x,weak,1,1,10\n";
  private static final String OTHER =
      HEADER + "A,y,strong,1,1,10\nb,y,strong,1,1,15\nb,y,weak,1,1,11\n";

  @TempDir Path folder;

  private Call compare(String base, String other, String... options) {
    Stream<Object> call = Stream.of("compare", file(folder, "a", base), file(folder, "b", other));
    return jmpibench(Stream.concat(call, Stream.of(options)).toArray());
  }

  @Test
  void meansAreGivenByApplicationAndOverallWithTheRatioBesideEachPoint() {
    assertThat(compare(BASE, OTHER).out())
        .containsPattern("50\\.0 +1\\.500 +UNDER 70")
        .containsPattern("a +all +1 +100\\.0")
        .containsPattern("b +all +2 +70\\.0")
        .containsPattern("all +all +3 +80\\.0");
  }

  @Test
  void statusFailsWhenWhatIsJudgedFallsUnderTheThreshold() {
    assertThat(compare(BASE, OTHER, "--threshold", "80").status()).isZero();
    assertThat(compare(BASE, OTHER, "--threshold", "80.1").status()).isEqualTo(1);
    assertThat(compare(BASE, OTHER, "--judge", "app").status()).isZero();
    assertThat(compare(BASE, OTHER, "--judge", "app", "--threshold", "75").err())
        .contains("b (70.0%)");
    assertThat(compare(BASE, OTHER, "--judge", "point").status()).isEqualTo(1);
  }

  @Test
  void aPointThatOnlyFailedInTheOtherFileFailsTheComparison() {
    String good = "app,environment,mode,ranks,repetition,seconds\na,x,strong,1,1,5\n";
    Call call = compare(good + "q,x,strong,1,1,5\n", good + "q,x,strong,1,1,\n");
    assertThat(call.status()).isEqualTo(1);
    assertThat(call.err()).contains("only failed in OTHER");
  }

  @Test
  void throughputsAreComparedAsPlainPercentagesWhateverTheHostsAreCalled() {
    String header = "app,environment,mode,ranks,repetition,seconds,value,unit,hosts\n";
    Call call =
        compare(
            header + "disk-read,x,host-1,1,1,1,500,MB/s,node7\n",
            header + "disk-read,y,host-1,1,1,4,125,MB/s,pod-0\n",
            "--format=csv");
    assertThat(call.column("relative")).containsExactly("25.0000");
    assertThat(call.status()).isEqualTo(1);
  }

  @Test
  void pointsOfOnlyOneFileAreNamed() {
    assertThat(compare(BASE + "a,x,strong,2,1,5\n", OTHER).out())
        .contains("only BASE has a figure: a strong at 2 ranks");
    assertThat(compare(BASE, HEADER + "c,y,weak,1,1,1\n").status()).isEqualTo(2);
  }

  @Test
  void fileOfSeveralEnvironmentsNeedsAChoice() {
    String both = BASE + OTHER;
    assertThat(compare(both, both).err()).contains("--base-environment: x, y");
    assertThat(compare(both, both, "--base-environment=x", "--other-environment=Y").out())
        .isEqualTo(compare(BASE, OTHER).out());
  }

  @Test
  void oneFileOfTwoEnvironmentsNeedsNoChoice() {
    assertThat(jmpibench("compare", file(folder, "both", BASE + OTHER)).out())
        .isEqualTo(compare(BASE, OTHER).out());
    assertThat(jmpibench("compare", file(folder, "one", BASE)).err()).contains("one environment");
  }

  private static String runs(String environment, int ranks, double... seconds) {
    return Arrays.stream(seconds)
        .mapToObj(each -> "a," + environment + ",strong," + ranks + ",1," + each + "\n")
        .collect(Collectors.joining());
  }

  @Test
  void differenceIsWithinTheNoiseOnlyIfItsIntervalIncludesNone() {
    String base = HEADER + runs("x", 1, 9, 10, 11);
    // Both means have a relative error of 0.1 / sqrt(3), and t is 2.776 for 4 degrees of freedom.
    assertThat(compare(base, HEADER + runs("y", 1, 9.9, 11, 12.1)).out())
        .containsPattern("90\\.0 +24\\.9 +1\\.100 +within noise")
        .contains("90.9% of the base's speed (72.5 to 114.0%). The difference is within");
    assertThat(compare(base, HEADER + runs("y", 1, 18, 20, 22)).out())
        .contains("(39.9 to 62.7%). The difference is larger")
        .doesNotContainPattern("\\d +within noise");
    assertThat(compare(BASE, OTHER).out()).contains("only one run");
  }

  @Test
  void halfAndTwiceTheSpeedHaveAGeometricMeanOfAHundred() {
    String base = HEADER + runs("x", 1, 10) + runs("x", 2, 10);
    String other = HEADER + runs("y", 1, 5) + runs("y", 2, 20);
    assertThat(compare(base, other, "--plots", folder.toString()).out())
        .containsPattern("all +all +2 +75\\.0 +100\\.0");
    assertThat(folder.resolve("a-strong-scaling-relative-performance.svg")).exists();
    assertThat(folder.resolve("mean-relative-performance.svg")).exists();
  }

  @Test
  void intervalHoldsTheTrueRatioNineteenTimesInTwenty() {
    Random random = new Random(17);
    int held = 0;
    for (int trial = 0; trial < 4000; trial++) {
      Estimate error =
          sampled(random, 12, 0.6).log().plus(sampled(random, 10, 0.2).log().times(-1));
      held += error.at(error.value() - Math.log(1.2)).mayBeZero() ? 1 : 0;
    }
    assertThat(held / 4000.0).isBetween(0.94, 0.98);
  }

  private static Estimate sampled(Random random, double mean, double deviation) {
    SummaryStatistics runs = new SummaryStatistics();
    IntStream.range(0, 4).forEach(_ -> runs.addValue(random.nextGaussian(mean, deviation)));
    return Estimate.ofMean(runs.getMean(), runs.getVariance(), 4);
  }
}
