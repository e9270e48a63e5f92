package jmpi.tests.queue;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import jmpi.tests.Result;
import jmpi.tests.elastic.Breather;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real queue, with three slots on this machine. */
class QueueTest {
  /** Notes its start, waits for a file, and exits with 3. */
  private static final List<String> GATED =
      List.of("sh", "-c", "echo began; until [ -e $0 ]; do sleep 0.05; done; echo ended; exit 3");

  @TempDir Path folder;
  private Path state;
  private Path hostfile;
  private TestQueue queue;

  @BeforeEach
  void makeQueue() throws IOException {
    state = folder.resolve("a queue whose path is longer than that of any socket may be".repeat(2));
    hostfile = Files.writeString(folder.resolve("hosts"), "localhost slots=3\n");
    queue = new TestQueue(state, command -> command.in(folder));
  }

  @AfterEach
  void removeQueue() {
    queue.close();
  }

  @Test
  void aJobHasItsFolderAndVariablesAndItsOutputAndStatusAreKept() throws IOException {
    queue.jmpiq("start", "--hostfile", hostfile).env("OF_QUEUE", "q").run().succeeded();
    try {
      Path work = Files.createDirectory(folder.resolve("work"));
      String script = "echo \"$PWD $OF_USER ${OF_QUEUE:-none} $0\"; echo oh >&2; exit 7";
      String text = "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "$u é" : "$u e";
      Result first =
          queue
              .jmpiq(
                  "submit", "jmpirun", "--slots", 2, "--name", "it's", "sh", "-c", script, "--name")
              .in(work)
              .env("OF_USER", text)
              .run();
      assertThat(first.out()).isEqualTo("1\n");
      queue.run("submit", "--time-limit", 0.2, "sleep", 100);
      queue.run("submit", "-np", 3, "sleep", 100);
      assertThat(queue.jmpiq("start").run().exitedWith(1).err()).contains("running in", "already");
      assertThat(queue.jmpiq("submit", "-np", 4, "true").run().exitedWith(2).err())
          .isEqualTo("jmpiq: the job needs 4 slots, and the queue has 3\n");
      queue.jmpiq("wait", 2, 1).run().exitedWith(124);
      queue.run("cancel", 3);
      queue.jmpiq("wait").run().exitedWith(7);

      Result output = queue.run("output", 1);
      assertThat(output.out()).isEqualTo(work.toRealPath() + " " + text + " none --name\n");
      assertThat(output.err()).startsWith("oh\n");
      assertThat(state.resolve("jobs/1/launch.json")).doesNotExist();
    } finally {
      queue.run("stop", "--now");
    }
    assertThat(queue.run("list").out())
        .containsPattern("1 +it's +failed +7 ")
        .containsPattern("2 +sleep +timed out +124 ")
        .containsPattern("3 +sleep +cancelled +143 ");
    assertThat(Files.getPosixFilePermissions(state))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    Files.setPosixFilePermissions(state, PosixFilePermissions.fromString("rwxr-x---"));
    assertThat(queue.jmpiq("start").run().exitedWith(2).err()).contains("mode 700");
  }

  @Test
  void jobsGoOnWhenTheQueueIsKilledAndNoneIsLostOrRunAgain() throws IOException {
    queue.start("--hostfile", hostfile);
    queue.run("submit", GATED, "first");
    queue.run("submit", "-np", 1, "--max-np", 2, Breather.class, folder);
    queue.awaitLog("job 2 runs on localhost:2");
    Files.createFile(folder.resolve("linger"));
    queue.run("submit", GATED, "second");
    queue.awaitOutput(2, "RESIZED");
    queue.awaitLog("job 2 is to have 1 rank");
    queue.awaitOutput(1, "began");

    // The rank that is leaving still has its slot, so job 3 waits when the queue dies.
    queue.kill();
    assertThat(queue.log()).noneMatch(line -> line.startsWith("job 3 starts"));
    Files.writeString(state.resolve("journal"), "{\"millis\":1,\"change\":\"end", APPEND);
    Files.createFile(folder.resolve("first"));
    queue.until(() -> queue.read(1, "exit.1").equals("3\n"), "the end of job 1");
    Files.delete(folder.resolve("linger"));

    queue.start();
    queue.awaitLog("job 1: failed, status 3", "job 3 starts on localhost:1");
    queue.awaitLog("job 2 runs on localhost:1", "job 2 runs on localhost:2");
    Files.createFile(folder.resolve("second"));
    Files.createFile(folder.resolve("finish"));
    queue.jmpiq("wait").run().exitedWith(3);

    assertThat(TestQueue.column(queue.report(), "status")).containsExactly("3", "0", "3");
    assertThat(List.of(queue.read(1, "stdout"), queue.read(3, "stdout")))
        .containsOnly("began\nended\n");
    assertThat(queue.read(2, "stdout")).containsOnlyOnce("FRESH").doesNotContain("RESTORED");
  }

  @Test
  void aJobThatARestartLeavesTooFewSlotsIsNamedAndNotAwaited() throws IOException {
    queue.start("--hostfile", hostfile);
    queue.run("submit", GATED, "gate");
    queue.run("submit", "-np", 3, "true");
    queue.awaitOutput(1, "began");
    queue.run("stop", "--now");
    Files.createFile(folder.resolve("gate"));
    Files.writeString(hostfile, "localhost slots=2\n");
    queue.start();

    String complaint = "job 2 needs 3 slots, and the queue has 2";
    assertThat(queue.jmpiq("wait", 2).run().exitedWith(1).err()).contains(complaint);
    assertThat(queue.jmpiq("wait").run().exitedWith(3).err()).contains(complaint, "job 1: failed");
    assertThat(queue.run("list").err()).contains(complaint);
  }

  @Test
  void aCommandThatEndsLikeALostConnectionHasFailedIfItsHostStaysUp() throws IOException {
    String settings =
        """
        off = "rm -f up.gone; echo {host} refuses; exit 255"
        on = "touch up.{host}"
        check = "test -e up.{host}"
        timeout-seconds = 4
        """;
    Path file = Files.writeString(folder.resolve("power.toml"), settings);
    queue.run("power", "on", "gone,stays", "--power-file", file);
    Result run = queue.jmpiq("power", "off", "gone,stays", "--power-file", file).run();
    assertThat(run.exitedWith(1).err())
        .containsPattern("cannot switch stays off: .*stays refuses.*still up")
        .containsPattern("gone does not answer, but .*gone refuses")
        .doesNotContain("cannot switch gone");
  }

  @Test
  void aFailedGrowGivesItsSlotsBackAndAStoppedJobResumes() throws IOException {
    Files.createFile(folder.resolve("poison"));
    queue.start("--hostfile", hostfile);
    queue.run("submit", "--max-np", 2, Breather.class, folder);
    queue.awaitLog("job 1 is to have 2", "job 1 cannot take 2 ranks", "job 1 runs on localhost:1");
    assertThat(queue.read(1, "hostfile")).isEqualTo("localhost slots=1 max_slots=1\n");

    queue.run("stop", "--now");
    Files.createFile(folder.resolve("finish"));
    Files.writeString(hostfile, "localhost slots=1\n");
    queue.start();
    queue.awaitLog("job 1: done");
    assertThat(queue.read(1, "stdout")).containsSubsequence("FRESH", "RESTORED");
  }
}
