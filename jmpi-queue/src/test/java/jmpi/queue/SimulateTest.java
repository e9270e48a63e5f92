package jmpi.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateTest {
  private static final Path TOGETHER = Path.of("../examples/queue/together.toml");
  private static final Path STAGGERED = Path.of("../examples/queue/staggered.toml");

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(Path file, String... options) {
    Stream<String> words = Stream.of("simulate", file.toString(), "--json", "-");
    return Jmpiq.execute(
        new PrintWriter(out),
        new PrintWriter(err),
        Stream.concat(words, Stream.of(options)).toArray(String[]::new));
  }

  private JsonObject simulate(Path file, String... options) {
    assertThat(run(file, options)).as(err.toString()).isZero();
    return JsonParser.parseString(out.toString().lines().toList().getLast()).getAsJsonObject();
  }

  private double seconds(Path file, String... options) {
    return simulate(file, options).get("total_seconds").getAsDouble();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("workload.toml"), text);
  }

  private static List<String> column(JsonObject report, String name) {
    return report.getAsJsonArray("jobs").asList().stream()
        .map(job -> job.getAsJsonObject().get(name).getAsString())
        .toList();
  }

  @Test
  void thePublishedWorkloadTakes495SecondsAnd770AtAFixedSize() throws IOException {
    assertThat(seconds(TOGETHER)).isEqualTo(495);
    String fixed = Files.readString(TOGETHER).replaceAll("(min|preferred) = \\d+", "$1 = 16");
    assertThat(seconds(file(fixed))).isEqualTo(770);
  }

  @Test
  void resizingGainsAtLeastEightPercentOnTheSecondWorkload() {
    assertThat(seconds(STAGGERED, "--fixed")).isEqualTo(395);
    assertThat(seconds(STAGGERED)).isLessThan(395 * 0.92).isCloseTo(361, within(2.0));
  }

  /**
   * Job 1 computes from 1 s, but at once grows to the 4 slots that are still on, and ends at 103 s.
   * n2 goes off at 203 s. At 1000 s three hosts boot for 30 s, and two jobs run into their limit.
   */
  @Test
  void aWorkloadOfVersion1GivesWhatWasWorkedOutByHand() {
    JsonObject report = simulate(Path.of("src/test/resources/workload-version-1.toml"));

    assertThat(report.get("total_seconds").getAsDouble()).isEqualTo(1132);
    assertThat(column(report, "wait_seconds")).containsExactly("0.0", "30.0", "71.0");
    assertThat(column(report, "run_seconds")).containsExactly("103.0", "51.0", "51.0");
    assertThat(column(report, "state")).containsExactly("done", "timed out", "timed out");
    double offSeconds = 797 + 2 * 1000;
    double busySeconds = 103 + 102 + 4 * 102;
    double joules = 100 * (4 * 1132 - offSeconds) + 200 * busySeconds + 10 * offSeconds;
    assertThat(report.get("modelled_used_kwh").getAsDouble())
        .isCloseTo(joules / 3.6e6, within(1e-12));
    assertThat(report.get("modelled_saved_kwh").getAsDouble())
        .isCloseTo(90 * offSeconds / 3.6e6, within(1e-12));
    assertThat(report.get("slot_use").getAsDouble())
        .isCloseTo(2 * busySeconds / (8 * 1132), within(1e-12));
    assertThat(out.toString()).contains("Modelled energy", "Slots over time");
  }

  @Test
  void betweenGivenSizesTheSpeedIsInterpolated() throws IOException {
    assertThat(seconds(file("slots = 3\n[[job]]\nseconds = { 1 = 60, 5 = 12 }"))).isEqualTo(20);
  }

  @Test
  void aHundredThousandJobsAreSimulated() throws IOException {
    Path many = file(Files.readString(TOGETHER).replace("count = 10", "count = 100000"));
    assertThat(seconds(many)).isEqualTo(25_000 * 191);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          format = 2;slots = 4                                   | :1: the file has format 2
          [[job]];seconds = 1                                    | :1: slots, the number of all slots, is missing
          slots = 4                                              | :1: there is no job
          slots = 4;hosts = 3                                    | :2: hosts must divide 4 slots
          slots = 4;[[job]];prefered = 2                         | :3: unknown key prefered
          slots = 4;[[job]];min = 8;seconds = 1                  | :3: the job needs 8 slots, and there are 4
          slots = 4;[[job]];min = 3;max = 2;seconds = 1          | :3: the minimum, 3, is above the maximum, 2
          slots = 4;[[job]];max = 4;seconds = { 1 = 9, 2 = 5 }   | :4: seconds must cover the job's sizes, from 1 to 4
          slots = 4;[[job]];seconds = { 1 = -9 }                 | :3: the time of size 1 must be from 0
          slots = 4;[[job]];seconds = nan                        | :3: seconds must be a number
          slots = 4;[[job]];count = 2000000;seconds = 1          | :3: count must be at most 1000000
          slots = 1;[power];disabled = "n1";[[job]];seconds = 1  | some jobs can never start
          """)
  void aBadWorkloadGetsItsLineAndTheReason(String lines, String message) throws IOException {
    assertThat(run(file(lines.replace(';', '\n')))).isEqualTo(2);
    assertThat(err.toString()).contains(message).hasLineCount(1);
  }
}
