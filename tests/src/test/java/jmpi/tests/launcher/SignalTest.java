package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
            .scenario("hang-stubbornly", "-np", 2)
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
