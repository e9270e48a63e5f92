package jmpi.internal.bench.report;

import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.internal.bench.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  @TempDir Path folder;

  private Call report(String text, String format) {
    return jmpibench("report", file(folder, "r.csv", text), "--format", format);
  }

  private JsonObject point(String text, int index) {
    JsonObject root = JsonParser.parseString(report(text, "json").out()).getAsJsonObject();
    return root.getAsJsonArray("points").get(index).getAsJsonObject();
  }

  @Test
  void withNoOneRankRunTheSmallestCountIsTheBaseAndTheTableSaysSo() {
    String text = HEADER + "a,e,strong,16,1,5\na,e,strong,4,1,10\n";
    Call csv = report(text, "csv");
    assertThat(csv.column("speedup")).containsExactly("1.0000", "2.0000");
    assertThat(csv.column("efficiency")).containsExactly("1.0000", "0.5000");
    assertThat(csv.err()).contains("base of speedup and efficiency is 4 ranks");
    assertThat(report(text, "terminal").out()).contains("is 4 ranks");
  }

  @Test
  void aFileThatIsNamedTwiceCountsOnce() {
    Path file = file(folder, "r.csv", HEADER + "a,e,strong,1,1,5\n");
    Call csv = jmpibench("report", file, folder.resolve("./r.csv"), "--format", "csv");
    assertThat(csv.column("runs")).containsExactly("1");
  }

  @Test
  void probesOfDifferentFoldersAreNotAveraged() {
    String text =
        """
        app,environment,mode,ranks,seconds,value,unit,command
        disk-write,e,n1,1,1,1000,MB/s,--folder=/ssd
        disk-write,e,n1,1,20,50,MB/s,--folder=/nfs
        """;
    assertThat(report(text, "csv").err()).contains("two experiments", "/ssd", "/nfs");
    assertThat(report(text.replace("--folder=/ssd", ""), "csv").status()).isZero();
  }

  @Test
  void serialFractionRecoversAmdahlsLaw() {
    String text = HEADER + "a,e,strong,1,1,100\na,e,strong,8,1," + (10 + 90 / 8.0) + "\n";
    assertThat(point(text, 1).get("serial_fraction").getAsDouble()).isCloseTo(0.1, within(1e-12));
  }

  @Test
  void confidenceIntervalUsesStudentsTAndNeedsTwoRuns() {
    String text = HEADER + "a,e,weak,1,1,9\na,e,weak,1,2,10\na,e,weak,1,3,11\na,e,weak,2,1,12\n";
    assertThat(point(text, 0).get("ci95").getAsDouble())
        .isCloseTo(4.302653 / Math.sqrt(3), within(1e-5));
    assertThat(point(text, 0).get("cv").getAsDouble()).isCloseTo(8.16497, within(1e-5));
    assertThat(point(text, 0).get("note").getAsString()).isEqualTo("noisy");
    assertThat(point(text, 1).get("ci95").isJsonNull()).isTrue();
  }

  @Test
  void failedRunsAreCountedButNeverAveraged() {
    String text =
        """
        app,environment,mode,ranks,repetition,seconds,status,result,oversubscribed
        a,e,strong,1,1,10,ok,,no
        a,e,strong,1,2,0.1,failed,exit status 3,no
        a,e,strong,64,1,,failed,time-out,yes
        """;
    assertThat(report(text, "csv").column("mean")).containsExactly("10.0000", "");
    assertThat(report(text, "terminal").out())
        .contains("1 failed run of a strong at 1 rank (exit status 3)")
        .contains("More ranks than cores at 64 ranks");
    assertThat(report(text, "html").status()).isZero();
  }

  @Test
  void shortTimesKeepTheirDigits() {
    assertThat(report(HEADER + "a,e,strong,1,1,0.00000123\n", "csv").column("mean"))
        .containsExactly("0.00000123");
  }

  @Test
  void slowHostsAndLinksStandOut() {
    String text =
        """
        app,environment,mode,ranks,repetition,seconds,value,unit,hosts
        disk-write,e,host-1,1,1,1,500,MB/s,alpha
        disk-write,e,host-2,1,1,1,200,MB/s,beta
        disk-write,e,host-3,1,1,1,520,MB/s,gamma
        tcp-latency-p50,e,link-2-1,1,1,1,20,us,beta to alpha
        tcp-latency-p50,e,link-3-1,1,1,1,90,us,gamma to alpha
        """;
    assertThat(report(text, "terminal").out().lines().filter(line -> line.contains("SLOW")))
        .satisfiesExactly(
            line -> assertThat(line).contains("beta"),
            line -> assertThat(line).contains("gamma to alpha"));
  }

  @ParameterizedTest
  @CsvSource({
    "weak, 10x10, 14x14, , , 0.8000",
    "weak, 10x10, 10x10, , , ''",
    "weak, big, big, , , ''",
    "weak, '10, 5 steps', '20, 6 steps', , , ''",
    "weak, 10, 14, 100, 196, 0.8000",
    "weak, 10, 20, 100, 400, ''",
    "strong, 10, 10, , , 0.4000",
    "strong, 10, 11, , , ''"
  })
  void seriesHasAnEfficiencyOnlyIfItIsWhatItsModeSays(
      String mode, String small, String large, String work, String moreWork, String efficiency) {
    String text =
        """
        app;environment;mode;ranks;seconds;size;work
        a;e;%1$s;1;8;%2$s;%4$s
        a;e;%1$s;2;10;%3$s;%5$s
        """
            .formatted(mode, small, large, work, moreWork)
            .replace("null", "");
    assertThat(report(text, "csv").column("efficiency").getLast()).isEqualTo(efficiency);
    assertThat(report(text, "terminal").out())
        .startsWith("a, " + (efficiency.isEmpty() ? "not " : "") + mode + " scaling");
    assertThat(report(text, "html").out().contains(": efficiency"))
        .isEqualTo(!efficiency.isEmpty());
  }

  @Test
  void twoExperimentsUnderOneLabelAreNotAveraged() {
    String text =
        "app,environment,mode,ranks,seconds,method\na,e,strong,1,8,warm\na,e,strong,2,9,cold\n";
    assertThat(report(text, "csv").err()).contains("the method 'cold', not 'warm'");
    assertThat(report(text, "csv").status()).isEqualTo(2);
  }

  @Test
  void pointsWithOtherLoadAreMarked() {
    String text =
        "app,environment,mode,ranks,seconds,other_load\na,e,strong,1,8,0.05\na,e,strong,2,9,0.7\n";
    assertThat(point(text, 0).get("note").getAsString()).isEmpty();
    assertThat(point(text, 1).get("note").getAsString()).isEqualTo("other load");
  }

  @Test
  void resultsOfFormatTwoOpenWhole() {
    assertThat(jmpibench("report", Call.FORMAT_2.resolve("scale.csv")).out())
        .containsPattern("2 +3 +0.429 .* 0.839 .* 0.311 +2.88 +64x64x48")
        .containsPattern("80x82x60 +noisy, other load");
  }

  @Test
  void resultsOfFormatOneStillOpenWhole() {
    Call call =
        jmpibench(
            "report",
            Call.FORMAT_1.resolve("scale.csv"),
            Call.FORMAT_1.resolve("communication.csv"),
            Call.FORMAT_1.resolve("probe.csv"),
            "--plots",
            folder);
    assertThat(call.out())
        .containsPattern("2 +1 +0.471 .* 0.567 +0.567 +5x5x5, 10 steps")
        .containsPattern("2.236 .* 71.1")
        .containsPattern("localhost +1 +2 +191.9")
        .contains("bare-metal: 1 host of 2 cores", "jmpi 0.1.0");
    assertThat(folder.resolve("disk-write.svg")).content().contains("localhost", "MB/s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scale.csv", "model.csv"})
  void outputNeverReplacesMeasurementsThatItWasNotMadeFrom(String name) throws IOException {
    Path other = Files.copy(Call.FORMAT_1.resolve(name), folder.resolve(name));
    Path input = Call.STUDY.resolve("bare-metal.csv");
    assertThat(jmpibench("report", input, "--out", other).err()).contains("holds measurements");
    assertThat(jmpibench("compare", input, input, "--out", other).status()).isEqualTo(2);
    assertThat(jmpibench("peers", "--out", other).status()).isEqualTo(2);
    assertThat(other).hasSameBinaryContentAs(Call.FORMAT_1.resolve(name));

    Path report = folder.resolve("report.csv");
    jmpibench("report", input, "--out", report);
    assertThat(jmpibench("report", input, "--out", report).status()).isZero();
  }

  @Test
  void outputNeverReplacesTheMeasurements() {
    Path results = file(folder, "r.csv", HEADER + "a,e,weak,1,1,9\n");
    assertThat(jmpibench("report", results, "--out", results).status()).isEqualTo(2);
    assertThat(results).hasContent(HEADER + "a,e,weak,1,1,9\n");
  }
}
