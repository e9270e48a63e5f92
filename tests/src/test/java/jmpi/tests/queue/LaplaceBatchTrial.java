package jmpi.tests.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.cluster.SlurmCluster;
import jmpi.tests.cluster.TestHosts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A batch of laplace jobs, which the queue grows and shrinks across hosts, gives the published
 * result. It takes a minute, so its name keeps it out of the usual tests.
 */
@Timeout(600)
class LaplaceBatchTrial {
  /** The first job has grown to all three hosts before the others come. */
  private static final String BATCH =
      """
      #!/bin/sh -e
      jmpiq start "$@"
      trap 'jmpiq stop --now; cat "$JMPIQ_DIR/log" >&2' EXIT
      submit() { jmpiq submit -np 1 --max-np 3 laplace --json -; }
      submit
      until grep -Eq 'job 1( runs on .*,.*,|: )' "$JMPIQ_DIR/log"; do sleep 0.1; done
      submit
      submit
      jmpiq wait
      jmpiq report --json -
      """;

  private final TestHosts hosts = TestHosts.shared();
  private final Path batch = hosts.write("batch", BATCH);

  @Test
  void onTheHostsOfAHostfile() throws IOException {
    Path hostfile = hosts.write("batch-hosts", "n1:1\nn2:1\nn3:1\n");
    check(hosts.on("head", Product.command(batch, "--hostfile", hostfile)));
  }

  @Test
  void insideASlurmAllocation() throws IOException {
    try (SlurmCluster slurm = SlurmCluster.start(hosts)) {
      check(slurm.on("head", "salloc", "-Q", "-N3", "-n3", batch));
    }
  }

  private void check(Command command) throws IOException {
    Path folder = Files.createTempDirectory(hosts.folder(), "queue");
    try (TestQueue queue = new TestQueue(folder, same -> same)) {
      Result run =
          command
              .env("JMPIQ_DIR", folder)
              .env("PATH", Product.home().resolve("bin") + ":" + System.getenv("PATH"))
              .within(Duration.ofMinutes(9))
              .run();
      System.out.println(run.err() + run.out());
      assertThat(run.succeeded().err())
          .containsSubsequence(
              "job 1 is to have 3 ranks", "job 1 is to have 2 ranks", "job 2 starts");
      for (int job : List.of(1, 2, 3)) {
        JsonObject result = TestQueue.lastLine(queue.read(job, "stdout"));
        assertThat(result.get("iterations").getAsInt()).isEqualTo(3372);
        assertThat(result.get("checksum").getAsLong()).isEqualTo(3059608575721375L);
      }
      assertThat(TestQueue.lastLine(queue.read(1, "stdout")).get("resizes").getAsInt())
          .isGreaterThan(1);
    }
  }
}
