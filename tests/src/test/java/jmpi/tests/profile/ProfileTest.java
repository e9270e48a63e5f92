package jmpi.tests.profile;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.bench.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
  private static final String HOURS_AHEAD = "unshare --time --monotonic 10000";

  @TempDir Path folder;

  private JsonObject read(String name) throws IOException {
    return JsonParser.parseString(Files.readString(folder.resolve(name))).getAsJsonObject();
  }

  private static List<JsonObject> all(JsonObject holder, String name) {
    return holder.getAsJsonArray(name).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static List<JsonObject> where(List<JsonObject> objects, String name, String part) {
    return objects.stream().filter(each -> each.get(name).getAsString().contains(part)).toList();
  }

  private static double number(JsonObject object, String name) {
    return object.get(name).getAsDouble();
  }

  @Test
  void aJobOnHostsWhoseClocksDifferIsCountedExactlyAndLaidOnOneTimeline() throws IOException {
    Product.require(
        Product.command("sh", "-c", HOURS_AHEAD + " true").run().status() == 0, "time namespaces");
    List<Object> hosts = TwoHosts.options(folder, HOURS_AHEAD);

    Result result =
        jmpirun(hosts, "--profile", folder, "--timeline", Uneven.class).run().succeeded();

    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains("profile of 2 ranks on 2 hosts", "Load imbalance", "GC pauses: rank", "aligned")
        .containsPattern("send .* 10 +800 kB .* all +Uneven.pass\\(Uneven.java:\\d+\\)")
        .containsPattern("receive .* 10 +800 kB .* all +Uneven.pass\\(Uneven.java:\\d+\\)")
        .containsPattern("allReduce .* ~?600 +~?4.80 kB .* Uneven.add\\(Uneven.java:\\d+\\)");
    JsonObject profile = read("profile.json");
    List<JsonObject> ranks = all(profile, "ranks");
    double work = Uneven.WORK_MILLIS / 1e3;
    assertThat(profile.get("complete").getAsBoolean()).isTrue();
    assertThat(number(ranks.get(0), "mpi_seconds")).isGreaterThan(work);
    assertThat(number(ranks.get(1), "seconds") - number(ranks.get(1), "mpi_seconds"))
        .isGreaterThan(work);
    assertThat(number(ranks.get(1), "gc_pauses")).isPositive();
    assertThat(all(ranks.get(0), "sent").getFirst())
        .hasToString(
            "{\"to\":1,\"messages\":%d,\"bytes\":%d}"
                .formatted(
                    Uneven.MESSAGES + Uneven.SUMS + 1,
                    Uneven.MESSAGES * Uneven.MESSAGE_BYTES + Uneven.SUMS * Double.BYTES));
    assertThat(folder.resolve("profile.html")).content().contains("rank 0 to rank 1: 802 kB");

    // Rank 1's last send begins while rank 0 waits for it, and ends that wait.
    List<JsonObject> events = all(read("timeline.json"), "traceEvents");
    JsonObject wait = where(events, "name", "sendReceive").getFirst();
    double sent = number(where(events, "name", "send").getLast(), "ts");
    double error = 2e6 * number(profile, "clock_error_seconds");
    assertThat(sent)
        .isBetween(
            number(wait, "ts") + 1e6 * work - error,
            number(wait, "ts") + number(wait, "dur") + error);
    assertThat(number(profile, "seconds")).isLessThan(1000);
    assertThat(where(events, "name", "allReduce")).hasSize(2 * Uneven.SUMS);
  }

  @ParameterizedTest
  @CsvSource({"openmpi, barrier, shm", "mpj, Barrier, threads"})
  void underAFacadeTheSiteIsTheProgramsLine(String api, String barrier, String transport)
      throws IOException {
    String source =
        """
        import mpi.*;
        public class Meet {
          public static void main(String[] words) throws Exception {
            MPI.Init(words);
            MPI.COMM_WORLD.%s();
            MPI.Finalize();
          }
        }
        """
            .formatted(barrier);
    Path program = Files.writeString(folder.resolve("Meet.java"), source);

    jmpirun("-np", 2, "--api", api, "--transport", transport, "--profile", folder, program)
        .run()
        .succeeded();

    assertThat(where(all(read("profile.json"), "sites"), "call", "barrier"))
        .map(site -> site.get("count") + " " + site.get("site").getAsString())
        .contains("2 Meet.main(Meet.java:5)");
  }

  @Test
  void anInterruptedJobSaysWhereEachRankWas() throws IOException {
    try (Running job = jmpirun("-np", 2, "--profile", folder, Uneven.class, "stall").start()) {
      job.awaitLines(1, "stalled");
      Running.signal("TERM", job.handle().pid());

      assertThat(job.await().exitedWith(143).err())
          .contains("The job failed: interrupted", "rank 1 ends before close, outside MPI");
    }
    JsonObject waiting = all(read("profile.json"), "ranks").getFirst();
    assertThat(number(waiting, "mpi_seconds")).isGreaterThan(Uneven.WORK_MILLIS / 1e3);
  }

  @Test
  void aRankThatDiesLeavesTheOthersProfileAndTheJobsStatus() throws IOException {
    Result result = jmpirun("-np", 2, "--profile", folder, Uneven.class, "halt").run();

    assertThat(result.exitedWith(5).messages().getFirst()).contains("rank 1 on localhost");
    assertThat(result.err()).containsPattern("No profile came from rank 1|rank 1 ends before");
    JsonObject profile = read("profile.json");
    assertThat(profile.get("complete").getAsBoolean()).isFalse();
    assertThat(number(all(profile, "ranks").getFirst(), "calls"))
        .isGreaterThanOrEqualTo(Uneven.MESSAGES + Uneven.SUMS);
  }

  @Test
  void aScalingStudyShowsTheShareOfCommunication() throws IOException {
    Result result =
        Product.jmpibench(
                "scale",
                "--communication",
                "--ranks=2",
                "--repetitions=1",
                "--name=uneven",
                "--",
                Uneven.class)
            .in(folder)
            .run();

    assertThat(result.succeeded().out()).contains("in MPI %");
    String share = Rows.of(folder.resolve("scale.csv"), "mpi_percent").getFirst();
    assertThat(Double.parseDouble(share)).isStrictlyBetween(0.0, 100.0);
  }
}
