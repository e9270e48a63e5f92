package jmpi.launcher.profile;

import static jmpi.launcher.profile.MadeUp.MILLI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void theDataFileIsAsItsSampleOfFormat1() throws IOException {
    new ProfileFolder(folder, false, "heat").write(MadeUp.ring(2, "heat"), _ -> {});

    assertThat(JsonParser.parseString(Files.readString(folder.resolve("profile.json"))))
        .isEqualTo(
            JsonParser.parseString(Files.readString(Path.of("src/test/resources/profile-1.json"))));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("profile.html", "profile.json");
  }

  @Test
  void theSummaryOfManyRanksFitsAScreenAndNamesTheExtremes() {
    String summary = Summary.of(MadeUp.ring(128, "a\u001b[2J\n"));

    assertThat(summary.lines()).hasSizeLessThan(24);
    assertThat(summary)
        .contains("128 ranks on 8 hosts, 1.00 s from init to close, 35.4% of it in MPI")
        .contains(
            "Load imbalance: 39.3%. Time outside MPI is 900 ms at most (rank 0), 646 ms on average")
        .contains("GC pauses: rank 127 lost most, 127 ms in 127 pauses (12.7% of its time)")
        .containsPattern(
            "allReduce +~34.0 s +75.0% +~1,280 +~10.2 kB .* 512 +Solver.dot\\(Solver.java:40\\)")
        .containsPattern("send +11.3 s +25.0% +1,280 .* all +Halo.swap")
        .doesNotContain("\u001b");
  }

  @Test
  void ranksThatSentNothingAreNamed() {
    List<Rank> known = List.of(MadeUp.rank(4, 9, "heat", new HostClock()));
    JobProfile job = new JobProfile("heat", "rank 1 was killed", known, List.of(0, 1, 2, 7));

    assertThat(Summary.of(job))
        .contains("The job failed: rank 1 was killed", "No profile came from ranks 0-2, 7.");
    assertThat(Page.of(job)).contains("rank 4 to rank 5: 8.00 MB in 10 messages");
    assertThat(job.isComplete()).isFalse();
  }

  @Test
  void aTimelinePastItsBoundKeepsTheLongestCallsAndSaysSo() throws IOException {
    TimelineJson timeline = new TimelineJson(MadeUp.ring(10, "\"\\\n"), 3);
    StringWriter text = new StringWriter();
    timeline.write(text);

    List<Double> micros = new ArrayList<>();
    for (JsonElement each :
        JsonParser.parseString(text.toString()).getAsJsonObject().getAsJsonArray("traceEvents")) {
      JsonObject event = each.getAsJsonObject();
      if (event.has("dur")) {
        micros.add(event.get("dur").getAsDouble());
      }
    }
    assertThat(micros).containsExactly(8.0, 9.0, 10.0);
    assertThat(timeline.caveats()).contains("calls under 7.00 us may be left out");
  }

  @Test
  void aDriftingClockIsFollowedByItsQuickestAnswers() {
    HostClock clock = new HostClock();
    long offset = -5_000_000 * MILLI;
    for (long asked = 0; asked <= 60_000 * MILLI; asked += 2000 * MILLI) {
      long there = asked + MILLI / 10;
      clock.add(asked, there + offset + there / 10_000, asked + MILLI / 5);
      clock.add(asked, there + offset + there / 10_000, asked + 80 * MILLI);
    }

    long ours = 33_000 * MILLI;
    assertThat(clock.toOurs(ours + offset + ours / 10_000) - ours).isBetween(-10L, 10L);
    assertThat(clock.errorNanos()).isEqualTo(MILLI / 10);
  }

  @Test
  void aFileIsRefusedAsTheFolder() throws IOException {
    Path file = Files.writeString(folder.resolve("Heat.java"), "kept");

    assertThatThrownBy(() -> new ProfileFolder(file, false, ""))
        .hasMessageContaining("Heat.java: a file of that name exists");
    assertThat(file).hasContent("kept");
  }
}
