package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The example of a shared GPU cluster, on a real Slurm with its accounting database. */
class SharedGpuClusterTest {
  private static final Path EXAMPLE = Product.root().resolve("examples/slurm-gpu-cluster");

  @AutoClose private static SlurmCluster slurm;
  private static Path job;

  @BeforeAll
  static void startSlurm() {
    List.of("mariadb-install-db", "slurmdbd").forEach(Product::requireCommand);
    TestHosts hosts = TestHosts.shared();
    slurm = SlurmCluster.start(hosts, SharedGpuClusterTest::startAccounting);
    slurm.on("head", EXAMPLE.resolve("accounts.sh"), "physics", "user1").run().succeeded();
    slurm.on("head", EXAMPLE.resolve("accounts.sh"), "vision", "user2").run().succeeded();
    job = slurm.folder().resolve("job.sbatch");
    Product.command("cp", EXAMPLE.resolve("job.sbatch"), job).run().succeeded();
    // The controller learns of accounts a moment later.
    TestHosts.eventually(() -> sbatch("user2", "--test-only", job).status() == 0);
    sbatch("user2", "--test-only", job).succeeded();
  }

  private static void startAccounting(SlurmCluster slurm) {
    Path folder = slurm.folder();
    slurm.on("head", "sh", TestHosts.script("slurm-example.sh"), folder, EXAMPLE).run().succeeded();
    Running database = slurm.serve("mariadbd", "--defaults-file=" + folder.resolve("database.cnf"));
    database.until(() -> database.err().contains("ready for connections"), "its socket");
    Running accounting = slurm.serve("slurmdbd", "-D");
    accounting.until(() -> accounting.err().contains(" started"), "its start");
    slurm.on("head", "sacctmgr", "--immediate", "add", "cluster", "lab").run().succeeded();
  }

  @Test
  void twoUsersJobsShareNodesAndGetDifferentGpus() {
    String first = holdGpus("user1");
    assertThat(ranksOf(first)).containsExactly("user1 n1 GPU 0", "user1 n2 GPU 0");
    String second = holdGpus("user2");
    assertThat(ranksOf(second)).containsExactly("user2 n1 GPU 1", "user2 n2 GPU 1");
    assertThat(slurm.on("head", "squeue", "--noheader", "--format=%u %a %P %T").run().lines())
        .containsExactlyInAnyOrder("user1 physics batch RUNNING", "user2 vision batch RUNNING");

    // Three more would be five for the group, though each job is within the limit.
    String third = sbatch("user1", "--nodes=3", job, "true").succeeded().out().strip();
    // Slurm's main and backfill schedulers take turns to give the waiting job a reason.
    Set<String> reasons = new HashSet<>();
    TestHosts.eventually(() -> reasons.add(reason(third)) && reasons.contains("AssocGrpGRES"));
    assertThat(reasons).contains("AssocGrpGRES");
  }

  private static String holdGpus(String user) {
    String rank = "echo $(id -un) $(hostname) GPU $CUDA_VISIBLE_DEVICES; exec sleep 100";
    return sbatch(user, "--nodelist=n1,n2", job, "sh", "-c", rank).succeeded().out().strip();
  }

  private static List<String> ranksOf(String id) {
    slurm.awaitOutput(id, "n1 GPU");
    return slurm.awaitOutput(id, "n2 GPU").lines().sorted().toList();
  }

  private static String reason(String id) {
    return slurm.on("head", "squeue", "--noheader", "--format=%r", "-j", id).run().out().strip();
  }

  @Test
  void jobsBeyondTheLimitsAreRefused() {
    assertThat(sbatch("user1", "--nodes=3", "--ntasks-per-node=2", job).exitedWith(1).err())
        .contains("QOSMaxGRESPerJob");
    assertThat(sbatch("user1", "-N1", "--partition=debug", "--time=31", job).exitedWith(1).err())
        .contains("time limit");
    assertThat(sbatch("user1", "--account=vision", job).exitedWith(1).err())
        .contains("Invalid account");
    assertThat(sbatch("nobody", job).exitedWith(1).err()).contains("Invalid account");
  }

  private static Result sbatch(String user, Object... words) {
    Path output = slurm.folder().resolve("%j.out");
    return slurm.as(user, "sbatch", "--parsable", "--output", output, List.of(words)).run();
  }
}
