package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.elastic.Breather;
import jmpi.tests.elastic.Breather.Report;
import jmpi.tests.library.Soak;
import jmpi.tests.ofi.Libfabric;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --transport ofi} between test hosts, which get libfabric's variables from jmpirun. */
class FabricAcrossHostsTest {
  private final TestHosts hosts = TestHosts.shared();

  @BeforeEach
  void requireLibfabric() {
    Libfabric.require();
  }

  @AfterEach
  void nothingStaysOnAnyHost() {
    hosts.assertClean("n1", "n2");
  }

  @Test
  void randomTrafficArrivesIntact() {
    Result run = ofi("-host", "n1:2,n2", Soak.class, 1).run();
    assertThat(run.succeeded().out()).matches("[1-9]\\d+ messages arrived intact\\s*");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void ranksShareMemoryWithinAHostUseTheAllowedPortsAndAKilledOneIsNamed() {
    List<String> options = List.of("--port-range", "50000-50009", "-host", "head,n2:2");
    try (Running job = ofi(options, Hello.class, "hold").start()) {
      String pid = pidOfRankOne(job, 3);
      assertThat(TestHosts.read(Path.of("/proc", pid, "maps"))).contains("/dev/shm/", "libfabric");
      assertThat(hosts.on("n2", "ss", "-Hltn", "src 10.77.0.2").run().lines())
          .hasSize(2)
          .allMatch(socket -> socket.contains(":5000"));

      Running.signal("KILL", Long.parseLong(pid));
      assertThat(job.await().messages())
          .singleElement()
          .asString()
          .contains("rank 1", "n2", "KILL");
    }
  }

  @Test
  void survivorsHearOfALostRank() {
    List<String> options = List.of("--survive", "-host", "head,n1,n2");
    try (Running job = ofi(options, ChangingHostsTest.Survivor.class).start()) {
      Running.signal("KILL", Long.parseLong(pidOfRankOne(job, 3)));
      assertThat(job.await().succeeded().lines())
          .filteredOn("PEER_LOST, left: 2"::equals)
          .hasSize(2);
    }
  }

  /** Its first endpoints are on loopback, and the test hosts have a second network to avoid. */
  @Test
  void aJobOfOneHostGrowsToOthersAndLeavesTheFirst(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), "head slots=2\n");
    List<Object> options = List.of("--max-np", 4, "--hosts-interval", 0.05);
    Command command = ofi("--discover-hosts", "cat " + file, options, Breather.class, folder);
    try (Running job = command.env("FI_TCP_IFACE", null).start()) {
      assertThat(Report.await(job, 1).hosts()).containsExactly("head", "head");
      replace(file, "head slots=2\nn1 slots=1\nn2 slots=1\n");
      assertThat(Report.await(job, 2).hosts()).containsExactly("head", "head", "n1", "n2");
      replace(file, "n1 slots=1\nn2 slots=1\n");
      assertThat(Report.await(job, 3).hosts()).containsExactly("n1", "n2");
      Files.createFile(folder.resolve("finish"));
      job.await().succeeded();
    }
  }

  @Test
  void anInterfaceThatOtherHostsCannotReachIsRefused() {
    Result run = ofi("-host", "n1,n2", Hello.class).env("FI_TCP_IFACE", "lo").run();
    assertThat(run.exitedWith(1).err())
        .containsPattern("on n[12] cannot use libfabric: .* on lo, ");
  }

  private Command ofi(Object... words) {
    return hosts.jmpirun("--transport", "ofi", List.of(words)).env("FI_TCP_IFACE", "eth0");
  }

  private static String pidOfRankOne(Running job, int ranks) {
    job.awaitLines(ranks, "pid");
    return job.awaitLines(1, "pid 1").getFirst().split(" ", -1)[2];
  }

  private static void replace(Path file, String text) throws IOException {
    Path next = Files.writeString(file.resolveSibling("next"), text);
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
