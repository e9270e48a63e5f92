package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.cluster.TestHosts;
import jmpi.tests.ofi.Libfabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeersTest {
  private static final int OPERATIONS = 23;
  private static final List<String> BRIEFLY =
      List.of("--only=openmpi", "--rounds=1", "--seconds=0.001", "--format=csv");

  @Test
  void nativeTwinTimesEveryOperationThatMicroDoes() {
    Product.requireCommand("mpicc.openmpi");
    Result run =
        jmpibench(
                "peers",
                "--only=openmpi",
                "--transport=shm",
                "--ranks=3",
                "--rounds=1",
                "--seconds=0.001",
                "--sizes=64:64",
                "--format=csv",
                "cold",
                "all",
                "copy",
                "combine")
            .run()
            .succeeded();
    assertThat(Rows.of(run.out(), "library", "rounds", "ratio"))
        .allMatch(row -> row.matches(".* 1 \\d+\\.\\d+"))
        .filteredOn(row -> row.startsWith("jmpi"))
        .hasSize(OPERATIONS);
    assertThat(run.err()).doesNotContain("failed");
  }

  /** On a test host, since fi_pingpong listens on every interface. */
  @Test
  void overLibfabricOpenMpiAndFiPingpongRunToo() {
    Product.requireCommand("mpicc.openmpi");
    Libfabric.require();
    Command peers = jmpibench("peers", "--transport=ofi", BRIEFLY, "pingpong_8", "barrier");
    Result run = TestHosts.shared().on("head", peers).run().succeeded();
    assertThat(Rows.of(run.out(), "operation", "library"))
        .map(row -> row.replaceFirst(" [\\d.]+$", ""))
        .containsExactlyInAnyOrder(
            "pingpong jmpi",
            "pingpong Open MPI",
            "pingpong fi_pingpong",
            "barrier jmpi",
            "barrier Open MPI");
  }

  @Test
  void jmpirunMayBeGivenATransportOfItsOwn() {
    Product.requireCommand("mpicc.openmpi");
    List<String> words = List.of("--jmpirun", "--transport", "--jmpirun", "pigeon");
    assertThat(jmpibench("peers", BRIEFLY, words).run().exitedWith(2).err())
        .contains("the transport is one of", "'pigeon'");
  }

  @Test
  void coldGivesEachKindOfFirstCallBesideItsYardstick() {
    Result run = jmpibench("cold", "--rounds=1", "--format=csv").run().succeeded();

    assertThat(Rows.of(run.out(), "call", "jvm", "calls", "beside", "ratio"))
        .hasSize(11)
        .allMatch(row -> row.matches(".* \\d+\\.\\d+"))
        .anyMatch(row -> row.startsWith("pingpong interpreted 10000 ring "))
        .anyMatch(row -> row.startsWith("allreduce compiling 1000 pingpong "));
  }

  @Test
  void prefixWithoutAnMpiIsRefused(@TempDir Path empty) {
    assertThat(jmpibench("peers", "--prefix", empty).run().exitedWith(2).err())
        .contains("no mpicc", empty.toString());
  }

  @Test
  void sweepGivesPercentilesAndRatesForEachSize() {
    Result run =
        jmpirun(
                "-np",
                2,
                "micro",
                "--sweep",
                "--warm-up=0.01",
                "--seconds=0.001",
                "--sizes=1K:4K",
                "stream")
            .run();
    assertThat(run.succeeded().out())
        .containsPattern("# stream\n.* p99 us +MB/s +messages/s\n")
        .containsPattern("\n +1024( +[0-9.]+){6}\n +2048( +[0-9.]+){6}\n +4096( +[0-9.]+){6}\n$");
  }
}
