package jmpi.tests.cluster;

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
import jmpi.tests.elastic.Breather;
import jmpi.tests.elastic.Breather.Report;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Slurm, whose daemons run on the test hosts while these tests do. */
class SlurmTest {
  private static final Path JMPIRUN = Product.home().resolve("bin/jmpirun");

  private static final List<String> WHERE =
      List.of(
          "sh", "-c", "echo $JMPI_RANK $(hostname) step $SLURM_STEP_ID GPUs $CUDA_VISIBLE_DEVICES");

  @AutoClose private static SlurmCluster slurm;
  private static TestHosts hosts;

  @BeforeAll
  static void startSlurm() {
    hosts = TestHosts.shared();
    slurm = SlurmCluster.start(hosts);
  }

  @AfterEach
  void freeTheNodes() {
    slurm.cancelJobs();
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
  void theAgentsAreOneStepInWhichEachHasItsNodesGpus() {
    assertThat(
            allocate("-N3", "-n5", "--gpus-per-task=1", JMPIRUN, WHERE).run().succeeded().lines())
        .containsExactlyInAnyOrder(
            "0 n1 step 0 GPUs 0,1",
            "1 n1 step 0 GPUs 0,1",
            "2 n2 step 0 GPUs 0,1",
            "3 n2 step 0 GPUs 0,1",
            "4 n3 step 0 GPUs 0");
  }

  @Test
  void aHeterogeneousJobUsesEveryComponentInOrder() {
    List<String> components =
        List.of("-N1", "-n1", "--gpus=2", ":", "-N2", "-n3", "--gpus-per-task=1");
    String twice = "\"$0\" --dry-run hostname && \"$0\" \"$@\"";
    Result run = allocate(components, "sh", "-c", twice, JMPIRUN, WHERE).run().succeeded();
    assertThat(run.messages())
        .containsExactly(
            "jmpirun: component 0 has n1, with ranks 0",
            "jmpirun: component 1 has n2,n3, with ranks 1-3");
    assertThat(run.lines())
        .startsWith("0 n1 hostname", "1 n2 hostname", "2 n2 hostname", "3 n3 hostname")
        // One of the two steps has n3, whose GPUs differ from those of n2.
        .map(line -> line.replaceAll("step [01] ", ""))
        .contains("0 n1 GPUs 0,1", "1 n2 GPUs 0,1", "2 n2 GPUs 0,1", "3 n3 GPUs 0");
  }

  @Test
  void aCollectorAndAHeapInTheUsersVariablesDoNotKeepAgentsFromStarting() {
    Result run =
        allocate("-N2", JMPIRUN, "printenv", "SLURM_STEP_ID")
            .env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xms300m")
            .run();
    assertThat(run.succeeded().lines()).containsExactly("0", "0");
  }

  @Test
  void nodesThatCannotConnectBackGetAStepEach() {
    Path misleading =
        hosts.write("prolog", "#!/bin/sh\necho export SLURM_LAUNCH_NODE_IPADDR=127.0.0.1\n");
    Result run =
        allocate("-N2", "--gpus=2", JMPIRUN, "printenv", "SLURM_STEP_ID")
            .env("SLURM_TASK_PROLOG", misleading)
            .run();
    assertThat(run.succeeded().lines()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aJobResizesRestartsAndSavesWhenItIsCancelled(@TempDir Path folder) throws IOException {
    String script =
        """
        #!/bin/sh
        exec '%s' -np 2 --min-np 1 --restart 1 --report-pid %2$s/pid --checkpoint-dir %2$s \\
          --checkpoint-interval 0.1 -cp '%3$s' %4$s %2$s
        """
            .formatted(JMPIRUN, folder, Product.testClasses(), Breather.class.getName());
    String id = slurm.submit("--nodes=3", hosts.write("breather.sh", script));
    try (Running output = slurm.follow(id)) {
      assertThat(Report.await(output, 1).hosts()).containsExactly("n1", "n2");
      String pid = Files.readString(folder.resolve("pid")).strip();
      TestHosts.eventually(() -> slurm.on("n1", JMPIRUN, "resize", pid, 1).run().status() == 0);
      slurm.on("n1", JMPIRUN, "resize", pid, 3).run().succeeded();
      Report grown = Report.await(output, 3);
      assertThat(grown.hosts()).containsExactly("n1", "n2", "n3");

      output.until(() -> Files.exists(folder.resolve("checkpoint.jmpi")), "a checkpoint");
      Running.signal("KILL", grown.pids().getLast());
      Report restarted = Report.await(output, 4);
      assertThat(restarted.outcome()).isEqualTo(Outcome.RESTORED);
      assertThat(restarted.hosts()).containsExactly("n1", "n2", "n3");
      assertThat(
              slurm.on("head", "squeue", "--steps", "--noheader", "--format=%i %j").run().lines())
          .containsExactlyInAnyOrder(id + ".0 jmpi", id + ".batch batch");

      // As at the time limit, every process of the job gets SIGTERM.
      slurm.cancelJobs();
      assertThat(slurm.on("head", "scontrol", "show", "job", id).run().out())
          .as(slurm.output(id))
          .contains(" ExitCode=75:0");
    }
    hosts.assertClean("n1", "n2", "n3");
  }

  @Test
  void ranksRunInContainersWithinTheJob() throws IOException {
    Path image = Files.createDirectory(slurm.folder().resolve("image"));
    Path cache = Path.of("/var/cache/jmpi-containers");
    Path engine = cache.resolve("apptainer/bin/apptainer");
    Product.require(Files.exists(engine), "Apptainer, of .ci/setup.d/containers.sh");
    String unpack = "tar -xf $0/base.tar && mkdir opt/java opt/jmpi && echo inside >mark";
    Product.command("sh", "-c", unpack, cache).in(image).run().succeeded();
    List<String> options =
        List.of(
            "--container=" + image,
            "--container-engine=" + engine,
            "--container-option=--bind=" + System.getProperty("java.home") + ":/opt/java",
            "--container-option=--bind=" + slurm.usersJmpi() + ":/opt/jmpi");
    String where = "echo $JMPI_RANK $(uname -n) $(cat /mark)";
    Result run =
        slurm.as("user1", "salloc", "-Q", "-N2", "jmpirun", options, "sh", "-c", where).run();
    assertThat(run.succeeded().lines()).containsExactlyInAnyOrder("0 n1 inside", "1 n2 inside");
    hosts.assertClean("n1", "n2");
  }

  private static Command allocate(Object... words) {
    return slurm.on("head", "salloc", "-Q", List.of(words));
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
