package jmpi.tests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.kubernetes.Namespace;
import jmpi.tests.kubernetes.TestKubernetes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** jmpibench on an MpiCluster of a real control plane. */
class MpiClusterTest {
  private static Namespace namespace;

  @TempDir Path folder;

  @BeforeAll
  static void makeCluster() {
    namespace = TestKubernetes.shared().namespace();
    namespace.cluster("lab", Map.of());
  }

  @AfterAll
  static void removeCluster() {
    if (namespace != null) {
      namespace.close();
    }
  }

  private Result jmpibench(String command, String cluster, Object... words) {
    TestKubernetes kubernetes = namespace.kubernetes();
    return Product.jmpibench(
            List.of(command, "--mpicluster", cluster, "--namespace", namespace.name()),
            List.of("--kubeconfig", kubernetes.kubeconfig(), "--repetitions", 1),
            List.of(words))
        .env("PATH", kubernetes.programs() + ":" + System.getenv("PATH"))
        .env("HOME", folder)
        .in(folder)
        .run();
  }

  @Test
  void aStudyRunsAsJobsWhoseWholeOutputIsReadAndThatAreThenDeleted() throws IOException {
    // The time comes first, before more noise than a job's status can hold.
    Files.writeString(
        folder.resolve("study.toml"),
        """
        ranks = [1]
        mode = "strong"
        [minife]
        strong = 8
        [noisy]
        command = ["sh", "-c", "echo \\"it's {ranks}.5 s\\"; head -c 3000 /dev/urandom | base64"]
        pattern = "it's (.*) s"
        """);
    jmpibench("scale", "lab", "--study", "study.toml").succeeded();
    Path results = folder.resolve("scale.csv");
    assertThat(Rows.of(results, "app", "environment"))
        .containsExactly("minife kubernetes", "noisy kubernetes");
    assertThat(Rows.of(results, "hosts", "result").getFirst()).contains("lab", "final_residual=");
    assertThat(Rows.of(results, "seconds").getLast()).startsWith("1.5");
    assertThat(namespace.list("mpijobs"))
        .allMatch(job -> job.has("metadata.deletionTimestamp"), "is being deleted");
  }

  @Test
  void aProbeMeasuresThePodsNetwork() throws IOException {
    jmpibench("probe", "lab", "--only", "network", "--seconds", 0.05).succeeded();
    assertThat(Rows.of(folder.resolve("probe.csv"), "app", "environment"))
        .contains("tcp-bandwidth kubernetes");
  }

  @Test
  void aMisspelledClusterIsRefusedRatherThanWaitedFor() {
    assertThat(jmpibench("scale", "lob").exitedWith(2).err())
        .contains("no MpiCluster has the clusterName 'lob'; this namespace has lab")
        .hasLineCount(1);
  }
}
