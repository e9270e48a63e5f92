package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.Mpi;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Running;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against a real Grid Engine, whose daemons run on the test hosts while these tests do. */
class GridEngineTest {
  private static final Path PROGRAMS = Path.of("/usr/lib/gridengine");
  private static final List<String> NODES = List.of("n1", "n2");
  private static final List<Running> daemons = new ArrayList<>();

  private static TestHosts hosts;

  @BeforeAll
  static void startGridEngine() {
    hosts = TestHosts.shared();
    Product.require(Files.exists(PROGRAMS), "Grid Engine, of .ci/setup.d/gridengine.sh");
    daemons.add(on("head", "sh", TestHosts.script("gridengine.sh")).start());
    daemons.getFirst().awaitLines(1, "ready");
    for (String node : NODES) {
      daemons.add(on(node, PROGRAMS.resolve("sge_execd")).env("SGE_ND", 1).start());
    }
  }

  /** A job's processes are descendants of its node's daemon, and go with that. */
  @AfterAll
  static void stopGridEngine() {
    if (!daemons.isEmpty()) {
      daemons.reversed().forEach(Running::close);
      hosts.assertClean("n1", "n2");
    }
  }

  /** Says where it runs, and the virtual sizes of itself and of its agent. */
  public static final class Sizes {
    public static void main(String[] arguments) throws Exception {
      try (Mpi mpi = Mpi.init()) {
        ProcessHandle self = ProcessHandle.current();
        mpi.world().barrier();
        System.out.printf(
            "%s %s %d %d%n",
            mpi.world().hostName(mpi.world().rank()),
            System.getenv("FROM_SCRIPT"),
            virtualMebibytes(self),
            virtualMebibytes(self.parent().orElseThrow()));
        mpi.world().barrier();
      }
    }

    private static long virtualMebibytes(ProcessHandle process) throws Exception {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return Long.parseLong(status.replaceAll("(?s).*VmSize:\\s*(\\d+).*", "$1")) >> 10;
    }
  }

  @Test
  void aJobNeedsNoFlagsAndKeepsWithinItsAddressSpace() {
    Path script =
        hosts.write(
            "sge/job.sh",
            """
            export FROM_SCRIPT=exported JMPI_JAVA='%s'
            '%s' -cp '%s' '%s'
            """
                .formatted(
                    Product.java(),
                    Product.home().resolve("bin/jmpirun"),
                    Product.testClasses(),
                    Sizes.class.getName()));
    List<String> request = List.of("-pe", "mpi", "4", "-l", "h_vmem=1G", "-sync", "y", "-cwd");
    Command qsub =
        on("head", PROGRAMS.resolve("qsub"), request, "-j", "y", "-o", "sge/out", script);
    assertThat(qsub.run().status()).as(() -> hosts.read("sge/out")).isZero();

    List<String> lines = hosts.read("sge/out").lines().toList();
    for (String node : NODES) {
      List<String[]> ranks =
          lines.stream().filter(line -> line.startsWith(node)).map(l -> l.split(" ", -1)).toList();
      assertThat(ranks).extracting(rank -> rank[1]).containsExactly("exported", "exported");
      long agent = Long.parseLong(ranks.getFirst()[3]);
      assertThat(agent + ranks.stream().mapToLong(rank -> Long.parseLong(rank[2])).sum())
          .as("the virtual size of the job on " + node)
          .isBetween(1536L, 2048L);
    }
  }

  private static Command on(String host, Object... words) {
    return hosts.on(host, words).env("SGE_ROOT", hosts.folder().resolve("sge"));
  }
}
