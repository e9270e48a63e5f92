package jmpi.tests.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.Malleable.Outcome;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.elastic.Breather.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
  @TempDir Path folder;

  @Test
  void laplaceGivesTheSameGridAfterKillsAtRandomMoments() {
    KillTrial.trials(folder, 2, 40);
  }

  @Test
  void sigtermToOneRankSavesAndIsNoReasonToRestartNorIsAnException() throws IOException {
    String hint;
    try (Running job = breather("--restart", 2).start()) {
      Running.signal("TERM", Report.await(job, 1).pids().getLast());
      Result stopped = job.await().exitedWith(75);
      assertThat(stopped.err()).contains("stopped at a checkpoint").doesNotContain("restart");
      hint = stopped.messages().getLast();
    }

    Files.createFile(folder.resolve("throw"));
    String saved = hint.substring(hint.indexOf("--checkpoint-dir ")).split(" ", 2)[1];
    Result resumed = breather("--restart", 2, "--checkpoint-dir", saved).run().exitedWith(1);
    assertThat(resumed.out()).contains(Outcome.RESTORED.name());
    assertThat(resumed.messages()).last().asString().contains("threw");
  }

  @Test
  void aProgramWithNoCheckpointsStartsOverUntilItsRestartsAreUsedUp() {
    Result result =
        Product.jmpirun("-np", 1, "--restart", 2, "sh", "-c", "echo run; kill -9 $$")
            .in(folder)
            .run();

    assertThat(result.exitedWith(137).lines()).containsExactly("run", "run", "run");
    assertThat(result.messages()).last().isEqualTo("jmpirun: giving up after 2 restarts");
  }

  private Command breather(Object... options) {
    return Product.jmpirun("-np", 2, List.of(options), Breather.class, folder).in(folder);
  }
}
