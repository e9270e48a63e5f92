package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.Mpi;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that are ended from outside. */
class SignalTest {
  private static final int MOMENTS = 6;

  private Stage stage;

  @BeforeEach
  void setStage(@TempDir Path folder) {
    stage = new Stage(folder);
  }

  @Test
  void ctrlCEndsAllRanksDespiteTheirHooks() {
    Product.requireCommand("setsid");
    // A group of its own, as a terminal's job has; a build in the background ignores SIGINT.
    try (Running job =
        stage
            .scenario("hang-stubbornly", "-np", 2, "--grace-period", 0.3)
            .under("setsid", "env", "--default-signal=INT")
            .start()) {
      job.awaitLines(2, "ready");
      Running.signal("INT", -job.handle().pid());

      assertThat(job.await().exitedWith(130).messages())
          .singleElement()
          .asString()
          .contains("interrupted");
      stage.awaitClear(job);
    }
  }

  @Test
  void sigtermEndsAllRanks() {
    try (Running job = stage.scenario("hang", "-np", 2).start()) {
      job.awaitLines(2, "ready");
      job.handle().destroy();

      job.await().exitedWith(143);
      stage.awaitClear(job);
    }
  }

  /** Its hook takes longer than a failed job would wait, and then writes a file. */
  public static final class Saver {
    public static void main(String[] arguments) throws InterruptedException {
      try (Mpi mpi = Mpi.init()) {
        Path file = Path.of(arguments[0], "saved" + mpi.world().rank());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> save(file)));
        System.out.println("ready");
        Thread.sleep(100_000);
      }
    }

    private static void save(Path file) {
      try {
        Thread.sleep(1800);
        Files.createFile(file);
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterSigtermHooksGetSecondsOnOtherHostsAndUnderAScript(boolean toWholeGroup)
      throws IOException {
    Product.requireCommand("setsid");
    Path script = stage.script("rank.sh", "java \"$@\"; exit");
    try (Running job =
        Product.jmpirun(
                List.of("--launcher", "fork", "--if-include", "127.0.0.0/8"),
                List.of("-H", "other", Saver.class, stage.folder(), ":"),
                List.of("-H", "localhost", script, Saver.class.getName(), stage.folder()))
            .under("setsid")
            .start()) {
      job.awaitLines(2, "ready");
      Running.signal("TERM", toWholeGroup ? -job.handle().pid() : job.handle().pid());

      job.await().exitedWith(143);
      assertThat(stage.folder().resolve("saved0")).exists();
      assertThat(stage.folder().resolve("saved1")).exists();
    }
  }

  @Test
  void sigusr2ReachesRanksOnEveryHostAndTheJobGoesOn() {
    String rank = "trap 'echo asked' USR2; echo ready; while :; do sleep 0.05; done";
    try (Running job =
        Product.jmpirun(
                "--launcher",
                "fork",
                "--if-include",
                "127.0.0.0/8",
                "-H",
                "localhost,other",
                "sh",
                "-c",
                rank)
            .start()) {
      job.awaitLines(2, "ready");
      Running.signal("USR2", job.handle().pid());

      job.awaitLines(2, "asked");
    }
  }

  @Test
  void aKilledJmpirunTakesEvenStoppedRanksAndTheirFilesAlong() {
    try (Running job = stage.scenario("hang-stubbornly", "-np", 2).start()) {
      Running.signal("STOP", Stage.awaitRank1(job, 2));
      job.handle().destroyForcibly();

      stage.awaitClear(job);
    }
  }

  @Test
  void aKilledJmpirunTakesRanksThatHaveNotCalledInitAlong() {
    String temporary = "-Djava.io.tmpdir=" + stage.folder();
    try (Running job =
        stage.scenario("dawdle", "-np", 2).env("JAVA_TOOL_OPTIONS", temporary).start()) {
      job.awaitLines(2, "ready");
      job.handle().destroyForcibly();

      stage.awaitClear(job);
    }
  }

  @Test
  void ranksHaltAndClearUpByThemselvesWhenTheWatchdogIsGoneToo() {
    try (Running job = stage.scenario("await-input-stubbornly", "-np", 2).start()) {
      job.awaitLines(2, "ready");
      List<ProcessHandle> ranks = stage.processes();
      List<ProcessHandle> others = job.handle().children().filter(c -> !ranks.contains(c)).toList();
      assertThat(others).hasSize(1).allMatch(ProcessHandle::destroyForcibly);
      job.handle().destroyForcibly();

      stage.awaitClear(job);
    }
  }

  @Test
  void killingJmpirunAtAnyMomentOfStartUpLeavesNothing() throws InterruptedException {
    long startUpMillis = timeStartUp();
    for (int moment = 0; moment < MOMENTS; moment++) {
      try (Running job = stage.scenario("hang", "-np", 2).start()) {
        awaitFirstRank(job);
        Thread.sleep(startUpMillis * moment / MOMENTS);
        job.handle().destroyForcibly();

        stage.awaitClear(job);
      }
    }
  }

  @Test
  void killingARankAtAnyMomentOfStartUpNamesItAndLeavesNothing() throws InterruptedException {
    long startUpMillis = timeStartUp();
    for (int moment = 0; moment <= MOMENTS; moment++) {
      try (Running job = stage.scenario("hang", "-np", 2).start()) {
        ProcessHandle rank = awaitFirstRank(job);
        Thread.sleep(startUpMillis * moment / MOMENTS);
        rank.destroyForcibly();

        Result result = job.await().exitedWith(137);
        assertThat(result.messages()).singleElement().asString().contains("killed by signal 9");
        stage.assertClear();
      }
    }
  }

  /** From the first rank's process to the first message, on this machine as loaded as it is. */
  private long timeStartUp() {
    try (Running job = stage.scenario("succeed", "-np", 2).start()) {
      job.until(() -> job.handle().children().count() > 1 || job.out().contains("ready"), "a rank");
      long start = System.nanoTime();
      job.awaitLines(2, "ready");
      long millis = (System.nanoTime() - start) / 1_000_000;
      job.await().succeeded();
      return millis;
    }
  }

  private ProcessHandle awaitFirstRank(Running job) {
    job.until(() -> !ranksOf(job).isEmpty(), "a rank");
    return ranksOf(job).getFirst();
  }

  /** Its other children are the watchdog and forks of the script. */
  private static List<ProcessHandle> ranksOf(Running job) {
    return job.handle()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("jmpi-collectives.jar"))
        .toList();
  }
}
