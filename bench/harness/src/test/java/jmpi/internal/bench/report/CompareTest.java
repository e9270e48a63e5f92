package jmpi.internal.bench.report;

import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import jmpi.internal.bench.Call;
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
}
