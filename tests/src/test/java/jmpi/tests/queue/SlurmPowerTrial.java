package jmpi.tests.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import jmpi.tests.Product;
import jmpi.tests.Running;
import jmpi.tests.cluster.SlurmCluster;
import jmpi.tests.cluster.TestHosts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A real Slurm calls {@code jmpiq power}. Its commands only leave a note, upon which the test stops
 * or starts that node's slurmd. Slurm's timers make this take a minute or two, so its name keeps it
 * out of the usual tests.
 */
class SlurmPowerTrial {
  private final TestHosts hosts = TestHosts.shared();

  @Test
  @Timeout(600)
  void slurmSuspendsIdleNodesAndResumesThemForAJob() throws IOException {
    Path notes = Files.createTempDirectory(hosts.folder(), "switches");
    Path settings =
        Files.writeString(
            notes.resolve("power.toml"),
            "on = 'touch %s/on-{host}'\noff = 'touch %1$s/off-{host}'\n".formatted(notes));
    try (SlurmCluster slurm =
        SlurmCluster.start(
            hosts,
            "SuspendProgram=" + program("off", settings),
            "ResumeProgram=" + program("on", settings),
            "SuspendExcNodes=n1",
            "SuspendTime=15",
            "SuspendTimeout=1",
            "ResumeTimeout=200")) {
      for (String node : new String[] {"n2", "n3"}) {
        await(() -> Files.exists(notes.resolve("off-" + node)));
        slurm.stopNode(node);
      }
      String job = slurm.submit("--nodelist=n3", "--wrap", "hostname");
      await(() -> Files.exists(notes.resolve("on-n3")));
      // With -b, slurmd reports that its node has booted, which Slurm waits for.
      try (Running _ = slurm.on("n3", "slurmd", "-D", "-b").start()) {
        await(() -> slurm.output(job).equals("n3\n"));
        slurm.cancelJobs();
      }
    }
    assertThat(notes.toFile().list())
        .containsExactlyInAnyOrder("power.toml", "off-n2", "off-n3", "on-n3");
  }

  private Path program(String direction, Path settings) {
    return hosts.write(
        "power-" + direction,
        "#!/bin/sh\nJMPI_JAVA=%s exec %s power %s --power-file %s \"$1\"\n"
            .formatted(Product.java(), Product.home().resolve("bin/jmpiq"), direction, settings));
  }

  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("the time past the limit").isNegative();
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }
}
