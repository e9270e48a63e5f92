package jmpi.tests.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jmpi.tests.kubernetes.TestKubernetes.file;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;

/** The shipped examples, applied as they are. They are also the samples of version v1. */
class ExamplesTest {
  private final TestKubernetes kubernetes = TestKubernetes.shared();

  @Test
  void kubectlApplyLeadsToMiniFesResidualInTheJobsStatus() {
    try (Namespace space = kubernetes.namespace()) {
      space
          .kubectl("apply", "-f", file("examples/minife.yaml"), "-f", file("examples/cluster.yaml"))
          .run()
          .succeeded();
      space.awaitReady("demo");
      space
          .kubectl("wait", "--for=condition=Finished", "--timeout=90s", "mpijob/minife")
          .run()
          .succeeded();

      Json status = space.get("mpijobs", "minife").at("status");
      assertThat(status.text("result")).as(status.toString()).isEqualTo("Succeeded");
      String residual =
          Product.jmpirun("--timeout", 90, "-np", 2, "minife", "-nx", 20, "-ny", 20, "-nz", 20)
              .in(kubernetes.hostPath(""))
              .run()
              .succeeded()
              .lines()
              .stream()
              .filter(line -> line.startsWith("Final Resid Norm: "))
              .findAny()
              .orElseThrow();
      assertThat(status.text("stdout").lines()).contains(residual);
      Path folder =
          kubernetes.hostPath(status.text("executionFolder").replace("/nfs", "/srv/jmpi/demo"));
      assertThat(folder.resolve("stdout")).content(UTF_8).endsWith(status.text("stdout"));
      assertThat(space.kubectl("get", "jmpi").run().succeeded().out())
          .containsPattern("NAME +CLUSTER +STATUS +NODES +READY +CORES +STORAGE")
          .containsPattern("demo +demo +Ready +2 +2 +1 +/srv/jmpi/demo")
          .containsPattern("minife +demo +Finished +Succeeded +0 ");
    }
  }

  @Test
  void imagesWithOpenMpiOrMpichAndTheirOwnSshdRunJobsToo() throws IOException {
    List.of("mpirun.openmpi", "mpirun.mpich", "sshd").forEach(Product::requireCommand);
    try (Namespace space = kubernetes.namespace()) {
      space.kubectl("apply", "-f", file("examples/open-mpi.yaml")).run().succeeded();
      Json waiting = space.await("mpiclusters", "native", seen -> seen.has("status"));
      assertThat(waiting.condition("Ready").text("message"))
          .isEqualTo("waits for a volume for the claim native-nfs (storage class nfs)");

      kubernetes.kubelet().makeHostFolder("/exports");
      kubernetes
          .api()
          .create(
              "/api/v1/persistentvolumes",
              """
              metadata: {name: export}
              spec:
                storageClassName: nfs
                accessModes: [ReadWriteMany]
                capacity: {storage: 10Gi}
                hostPath: {path: /exports}
                claimRef: {namespace: %s, name: native-nfs}
              """
                  .formatted(space.name()));
      Files.copy(
          Product.root().resolve("tests/src/test/resources/jmpi/tests/cluster/hello.c"),
          kubernetes.hostPath("/exports/hello.c"));
      space.job(
          "both",
          "native",
          """
          set -e
          mpicc.openmpi /nfs/hello.c -o open && mpirun ./open
          mpicc.mpich /nfs/hello.c -o mpich && mpirun.mpich ./mpich
          """);

      assertThat(space.awaitReady("native").text("status.storagePath")).isEqualTo("pvc/native-nfs");
      Json example = space.awaitEnd("hostnames");
      assertThat(example.text("stdout").lines())
          .as(example.toString())
          .containsExactlyInAnyOrder("native-0", "native-1");
      Json both = space.awaitEnd("both");
      assertThat(both.text("result")).as(both.toString()).isEqualTo("Succeeded");
      // A program outside its world would say "hello 0" from both nodes.
      assertThat(both.text("stdout").lines())
          .containsExactlyInAnyOrder("hello 0", "hello 1", "hello 0", "hello 1");
    }
  }
}
