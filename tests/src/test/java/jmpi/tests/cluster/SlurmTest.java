package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against a real Slurm, whose daemons run on the test hosts while these tests do. */
class SlurmTest {
  private static final Path JMPIRUN = Product.home().resolve("bin/jmpirun");

  @AutoClose private static SlurmCluster slurm;
  private static TestHosts hosts;

  @BeforeAll
  static void startSlurm() {
    hosts = TestHosts.shared();
    slurm = SlurmCluster.start(hosts);
  }

  @Test
  void aBatchJobNeedsNoFlags() {
    String job =
        "set -f; echo $SLURM_JOB_NODELIST $SLURM_TASKS_PER_NODE; '%s' -cp '%s' %s; echo status $?"
            .formatted(JMPIRUN, Product.testClasses(), Hello.class.getName());
    String id = slurm.submit("--nodes=3", "--ntasks-per-node=2", "--wrap", job);
    assertThat(slurm.awaitOutput(id, "status").lines())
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
        slurm
            .on("head", "salloc", "-Q", "-N2", "-n3", JMPIRUN, "sh", "-c", where)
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
    Result run = slurm.on("head", "salloc", "-Q", components, JMPIRUN, "sh", "-c", where).run();
    assertThat(run.succeeded().lines())
        .containsExactlyInAnyOrder(
            "0 n1 GPUs 0,1", "1 n2 GPUs 0,1", "2 n2 GPUs 0,1", "3 n3 GPUs 0");
  }

  @Test
  void scancelLeavesNothingBehind() {
    String job = "'%s' sh -c 'echo running; exec sleep 100'".formatted(JMPIRUN);
    String id = slurm.submit("--nodes=2", "--wrap", job);
    slurm.awaitOutput(id, "running\nrunning\n");
    slurm.on("head", "scancel", id).run().succeeded();
    hosts.assertClean("n1", "n2");
  }

  @Test
  void aBareSrunFailsWithTheRightCommand() {
    String classPath = Product.home().resolve("lib/*") + ":" + Product.testClasses();
    Result run =
        slurm
            .on("head", "srun", "-n2", Product.java(), "-cp", classPath, Hello.class.getName())
            .run();
    assertThat(run.status()).isNotZero();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("salloc", "jmpirun");
  }
}
