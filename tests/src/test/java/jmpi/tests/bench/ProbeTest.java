package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Result;
import jmpi.tests.cluster.TestHosts;
import jmpi.tests.ofi.Libfabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeTest {
  private static final List<String> BRIEFLY =
      List.of("probe", "--megabytes=2", "--seconds=0.05", "--repetitions=1");

  @TempDir Path folder;

  @Test
  void probesOfThisMachineGoThroughCompare() {
    jmpibench(BRIEFLY).in(folder).run().succeeded();
    Result same = jmpibench("compare", "probe.csv", "probe.csv", "--format=csv").in(folder).run();
    assertThat(Rows.of(same.succeeded().out(), "app", "mode", "relative"))
        .hasSize(6)
        .contains("disk-read host-1 100.0000", "tcp-bandwidth link-1-1 100.0000");
    assertThat(folder.toFile().list()).containsExactly("probe.csv");
  }

  @Test
  void libfabricIsMeasuredOnThisMachineWhoseDiskCountsOnce() throws IOException {
    Libfabric.require();
    jmpibench(BRIEFLY, "--transport=ofi").in(folder).run().succeeded();
    assertThat(Rows.of(folder.resolve("probe.csv"), "app", "mode", "status"))
        .containsExactly(
            "disk-write host-1 ok",
            "disk-read host-1 ok",
            "ofi-bandwidth link-1-1 ok",
            "ofi-latency-p50 link-1-1 ok",
            "ofi-latency-p90 link-1-1 ok",
            "ofi-latency-p99 link-1-1 ok");
  }

  @Test
  void everyPairOfHostsIsMeasuredThoughTheDiskProbesFail() throws IOException {
    TestHosts hosts = TestHosts.shared();
    Path hostfile = Files.writeString(folder.resolve("hosts"), "n1 slots=2\nn2\nn3\n");
    Path results = folder.resolve("probe.csv");
    Result run =
        hosts
            .on(
                "head",
                jmpibench(
                    BRIEFLY,
                    "--all-pairs",
                    "--streams=2",
                    "--folder=absent",
                    "--hostfile",
                    hostfile,
                    "--out",
                    results))
            .run();
    assertThat(run.exitedWith(1).err()).contains("disk-write, n2: failed: ", "no such folder");
    assertThat(Rows.of(results, "app", "mode", "ranks", "hosts", "status"))
        .filteredOn(row -> row.startsWith("tcp-bandwidth"))
        .containsExactly(
            "tcp-bandwidth link-2-1 2 n2 to n1 ok",
            "tcp-bandwidth link-3-1 2 n3 to n1 ok",
            "tcp-bandwidth link-1-2 2 n1 to n2 ok",
            "tcp-bandwidth link-3-2 2 n3 to n2 ok",
            "tcp-bandwidth link-1-3 2 n1 to n3 ok",
            "tcp-bandwidth link-2-3 2 n2 to n3 ok");
  }
}
