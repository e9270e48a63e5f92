package jmpi.tests.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MpiJobTest {
  private static final String UNTIL_GO = "until [ -e /nfs/go ]; do sleep 0.1; done";

  private final TestKubernetes kubernetes = TestKubernetes.shared();
  private final Namespace space = kubernetes.namespace();

  @AfterEach
  void removeJobs() {
    space.close();
  }

  /** Its node runs OpenSSH, which starts sooner than a JVM. */
  private void makeCluster() {
    space.cluster("c", Map.of("clusterNodeImage", Images.NATIVE, "sharedMemoryPerNode", 32));
  }

  private void awaitMessage(String job, String message) {
    space.await("mpijobs", job, seen -> seen.text("status.message").equals(message));
  }

  private Path folder(Json status) {
    return space.nfs("c").resolve(status.text("executionFolder").substring("/nfs/".length()));
  }

  @Test
  void jobsWaitForTheirClusterAndRunOneAtATimeInTheOrderOfTheirMaking() {
    List<String> names = List.of("z", "m", "a");
    for (String name : names) {
      space.job(name, "c", "echo %1$s >>/nfs/log; sleep 0.2; echo %1$s >>/nfs/log".formatted(name));
    }
    awaitMessage("z", "waits for an MpiCluster with the clusterName c");
    awaitMessage("a", "waits for earlier jobs on c");

    makeCluster();

    space.awaitEnd("a");
    assertThat(space.nfs("c").resolve("log")).hasContent("z\nz\nm\nm\na\na\n");
  }

  @Test
  void theStatusHasTheExitCodeAndTheEndsOfOutputsThatTheFolderHoldsWhole() {
    makeCluster();
    space.job("long", "c", "seq 100000; seq 200000 >&2; printf 'é\\377\\000!' >&2; exit 7");
    space.job(
        "typed",
        "c",
        """
        echo '$(HOME) $$ "é"'; id -u; df -m --output=size /dev/shm | tail -n 1 | tr -d ' '
        sleep 100 &
        """);

    Json failed = space.awaitEnd("long");
    assertThat(failed.fields())
        .containsEntry("result", "Failed")
        .containsEntry("exitCode", "7")
        .containsEntry("message", "the command exited with 7");
    assertThat(failed.text("stdout")).endsWith("99999\n100000\n").hasSizeBetween(1800, 2000);
    assertThat(failed.text("stderr")).endsWith("200000\né\uFFFD!").hasSizeBetween(1800, 2000);
    assertThat(folder(failed).resolve("stdout")).content(UTF_8).hasLineCount(100_000);
    assertThat(folder(failed).resolve("stderr")).hasSize(1_288_900);
    assertThat(space.get("mpijobs", "long").condition("Failed").text("status")).isEqualTo("True");
    Json typed = space.awaitEnd("typed");
    assertThat(typed.text("stdout")).isEqualTo("$(HOME) $$ \"é\"\n1000\n32\n");
    assertThat(typed.text("result")).isEqualTo("Succeeded");
  }

  @Test
  void aDeadlineStopsTheCommandAndKeepsItsLastWords() {
    makeCluster();
    // The deadline must leave a stalled shell the time to set its trap.
    String command = "trap 'echo stopping; exit' TERM; sleep 100 & wait";
    space.create(
        "MpiJob",
        "late",
        Map.of("jobName", "late", "clusterName", "c", "command", command, "deadlineSeconds", 5));

    assertThat(space.awaitEnd("late").fields())
        .containsEntry("result", "DeadlineExceeded")
        .containsEntry("exitCode", "124")
        .containsEntry("stdout", "stopping\n");
  }

  @Test
  void aJobRunsOnceThoughTheOperatorIsKilledAndLosesItsStatus() throws IOException {
    makeCluster();
    space.cluster("d", Map.of("clusterNodeImage", Images.NATIVE));
    space.job("once", "c", "echo ran >>/nfs/log; " + UNTIL_GO + "; echo done");
    space.job("next", "c", "cat /nfs/log");
    space.job("lost", "d", "echo ran >>/nfs/log; " + UNTIL_GO);
    space.awaitFile("c", "log");
    space.awaitFile("d", "log");
    String launcher =
        space.await("mpijobs", "lost", job -> job.has("status.launcher")).text("status.launcher");

    // As if it had died between making each launcher and saying so. One launcher is lost too.
    kubernetes.withoutOperator(
        () -> {
          for (String job : List.of("once", "lost")) {
            space.patch("mpijobs", job + "/status", "{\"status\": {\"launcher\": null}}");
          }
          space.delete("jobs", launcher);
          space.touch("c", "go");
        });

    assertThat(space.awaitEnd("once").text("stdout")).isEqualTo("done\n");
    assertThat(space.awaitEnd("next").text("stdout")).isEqualTo("ran\n");
    assertThat(space.awaitEnd("lost").text("message")).contains("it has been started before");
    assertThat(space.nfs("d").resolve("log")).hasContent("ran\n");
  }

  @Test
  void aJobWhoseLauncherIsDeletedFailsAndIsNotRunAgain() {
    makeCluster();
    space.job("cut", "c", "touch /nfs/started; " + UNTIL_GO);
    space.awaitFile("c", "started");
    Json job = space.await("mpijobs", "cut", seen -> seen.has("status.launcher"));

    space.delete("jobs", job.text("status.launcher"));

    assertThat(space.awaitEnd("cut").text("message")).isEqualTo("its launcher was deleted");
    assertThat(space.list("jobs")).isEmpty();
  }

  /** The file has a failed job, a queued one and their cluster, as jmpi 0.1.0 left them. */
  @Test
  void resourcesThatAnEarlierOperatorStoredKeepWorking() throws IOException {
    List<Json> stored =
        Files.readAllLines(Path.of(TestKubernetes.script("stored-v1.jsonl"))).stream()
            .map(Json::parse)
            .toList();
    for (Json object : stored) {
      String kind = object.text("kind");
      String name = object.text("metadata.name");
      space.create(kind, name, Map.copyOf(object.at("spec").element().getAsJsonObject().asMap()));
      // A cluster's status is no memory, and names a Secret that is not here.
      if (kind.equals("MpiJob")) {
        space.patch("mpijobs", name + "/status", Map.of("status", object.at("status").element()));
      }
    }

    assertThat(space.awaitEnd("queued").text("stderr")).startsWith("cat: /nfs/data: ");
    assertThat(space.get("mpijobs", "failed").at("status"))
        .isEqualTo(stored.getFirst().at("status"));
    assertThat(space.get("mpiclusters", "c").at("spec")).isEqualTo(stored.getLast().at("spec"));
  }

  @Test
  void deletingAJobStopsItsRanksBeforeTheNextStarts() {
    space.cluster("c", Map.of());
    space.job("endless", "c", "jmpirun flock /nfs/lock sh -c 'touch /nfs/started; sleep 100'");
    space.job("next", "c", "flock --nonblock /nfs/lock echo free");
    space.awaitFile("c", "started");

    space.delete("mpijobs", "endless");

    Json next = space.awaitEnd("next");
    assertThat(next.text("stdout")).as(next.toString()).isEqualTo("free\n");
    assertThat(space.list("jobs")).hasSize(1);
  }
}
