package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against a real Slurm, whose daemons run on the test hosts while these tests do. */
class SlurmTest {
  private static final List<Running> daemons = new ArrayList<>();
  private static final Path JMPIRUN = Product.home().resolve("bin/jmpirun");

  private static TestHosts hosts;
  private static Path slurm;

  @BeforeAll
  static void startSlurm() {
    hosts = TestHosts.shared();
    List.of("munged", "slurmctld", "slurmd", "srun").forEach(Product::requireCommand);
    slurm = hosts.folder().resolve("slurm");
    hosts.on("head", "sh", TestHosts.script("slurm.sh"), slurm).run().succeeded();
    List<String> munged = new ArrayList<>(List.of("munged", "--foreground", "--force"));
    munged.add("--socket=" + slurm + "/munge.socket");
    for (String kind : List.of("key", "pid", "seed")) {
      munged.add("--%s-file=%s/munge.%1$s".formatted(kind, slurm));
    }
    daemons.add(hosts.on("head", munged).start());
    daemons.getFirst().until(() -> Files.exists(slurm.resolve("munge.socket")), "its socket");
    daemons.add(on("head", "slurmctld", "-D").start());
    TestHosts.eventually(() -> on("head", "scontrol", "ping").run().out().contains("UP"));
    List.of("n1", "n2", "n3").forEach(node -> daemons.add(on(node, "slurmd", "-D").start()));
    TestHosts.eventually(() -> nodeStates().equals("3 idle"));
    assertThat(nodeStates()).as(daemons.get(1).err() + daemons.getLast().err()).isEqualTo("3 idle");
  }

  private static String nodeStates() {
    return on("head", "sinfo", "--noheader", "--format=%D %T").run().out().strip();
  }

  @AfterAll
  static void stopSlurm() {
    daemons.forEach(Running::close);
  }

  @Test
  void aBatchJobNeedsNoFlags() {
    String job =
        "set -f; echo $SLURM_JOB_NODELIST $SLURM_TASKS_PER_NODE; '%s' -cp '%s' %s; echo status $?"
            .formatted(JMPIRUN, Product.testClasses(), Hello.class.getName());
    Path out = submit("batch.out", "--nodes=3", "--ntasks-per-node=2", "--wrap", job);
    TestHosts.eventually(() -> Files.exists(out) && TestHosts.read(out).contains("status"));
    assertThat(TestHosts.read(out).lines())
        .containsExactlyInAnyOrder(
            "n[1-3] 2(x3)",
            "rank 0 of 6 on n1",
            "rank 1 of 6 on n1",
            "rank 2 of 6 on n2",
            "rank 3 of 6 on n2",
            "rank 4 of 6 on n3",
            "rank 5 of 6 on n3",
            "status 0");
  }

  @Test
  void underSallocAgentsAreStepsOfTheJob() {
    String where = "echo $(hostname) step ${SLURM_STEP_ID:+yes} ssh ${SSH_CONNECTION:-no}";
    Result run =
        on("head", "salloc", "-Q", "-N2", "-n3", JMPIRUN, "sh", "-c", where)
            .env("SSH_CONNECTION", null)
            .run();
    assertThat(run.succeeded().lines())
        .containsExactlyInAnyOrder(
            "n1 step yes ssh no", "n1 step yes ssh no", "n2 step yes ssh no");
  }

  @Test
  void aHeterogeneousJobUsesEveryComponentAndEachNodesGpus() {
    String where = "echo $JMPI_RANK $(hostname) GPUs $CUDA_VISIBLE_DEVICES";
    List<String> components =
        List.of("-N1", "-n1", "--gpus=2", ":", "-N2", "-n3", "--gpus-per-task=1");
    Result run = on("head", "salloc", "-Q", components, JMPIRUN, "sh", "-c", where).run();
    assertThat(run.succeeded().lines())
        .containsExactlyInAnyOrder(
            "0 n1 GPUs 0,1", "1 n2 GPUs 0,1", "2 n2 GPUs 0,1", "3 n3 GPUs 0");
  }

  @Test
  void scancelLeavesNothingBehind() {
    String job = "'%s' sh -c 'echo running; exec sleep 100'".formatted(JMPIRUN);
    Path out = submit("cancel.out", "--job-name=doomed", "--nodes=2", "--wrap", job);
    TestHosts.eventually(() -> Files.exists(out) && TestHosts.read(out).lines().count() >= 2);
    assertThat(TestHosts.read(out).lines()).containsExactly("running", "running");
    on("head", "scancel", "--name=doomed").run().succeeded();
    hosts.assertClean("n1", "n2");
  }

  @Test
  void aBareSrunFailsWithTheRightCommand() {
    String classPath = Product.home().resolve("lib/*") + ":" + Product.testClasses();
    Result run =
        on("head", "srun", "-n2", Product.java(), "-cp", classPath, Hello.class.getName()).run();
    assertThat(run.status()).isNotZero();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("salloc", "jmpirun");
  }

  private static Path submit(String output, String... words) {
    Path out = slurm.resolve(output);
    on("head", "sbatch", "--output", out, List.of(words)).run().succeeded();
    return out;
  }

  private static Command on(String host, Object... words) {
    return hosts.on(host, words).env("SLURM_CONF", slurm.resolve("slurm.conf"));
  }
}
