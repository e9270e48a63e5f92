package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Binding on this machine's own CPUs, of which the job is allowed the first two. */
class BindingTest {
  private static final String ALLOWED = "Cpus_allowed_list:";

  @BeforeEach
  void needsTwoCpus() {
    Product.requireCommand("taskset");
    Result both = Product.command("taskset", "-c", "0,1", "nproc").run();
    Product.require(both.out().strip().equals("2"), "CPUs 0 and 1");
  }

  @Test
  void eachRankGetsItsOwnCpuAndItsMemoryIsBoundAsReported() {
    String show =
        "echo $JMPI_RANK $(grep " + ALLOWED + " /proc/self/status); head -1 /proc/self/numa_maps";
    Result run =
        bound("0,1", "-np", 2, "--report-bindings", "sh", "-c", show + "; true").run().succeeded();
    assertThat(run.lines()).contains("0 " + ALLOWED + " 0", "1 " + ALLOWED + " 1");
    assertThat(run.err()).containsPattern("rank 1 on localhost: bound to CPUs 1 ");
    assertThat(run.out().contains(" bind:")).isEqualTo(run.err().contains("memory on NUMA node"));
  }

  @Test
  void ranksStayWithinTheAllowedCpus() {
    assertThat(bound("1", "-np", 1, "grep", ALLOWED, "/proc/self/status").run().succeeded().out())
        .endsWith("\t1\n");
    assertThat(bound("1", "-np", 2, "true").run().exitedWith(2).err())
        .contains("cannot bind 2 ranks");
  }

  @Test
  void theCompilerAndTheCollectorAreNotConfinedToTheRanksCpu() {
    List<String> flags = List.of("-np", "2", "--report-bindings", "-J-XX:+UseG1GC");
    try (Running job = bound("0,1", flags, Hello.class, "hold").start()) {
      Path process = Path.of("/proc", job.awaitLines(1, "pid 1").getFirst().split(" ", -1)[2]);
      Product.require(job.err().contains("GC on CPUs 0-1"), "CPUs 0 and 1 on one NUMA node");
      for (String thread : List.of("C2 Compiler", "GC Thread#0")) {
        job.until(() -> cpusOf(process, thread).equals(List.of("0-1")), thread + " to be widened");
      }
      assertThat(cpusOf(process, "java")).containsExactly("1");
      job.endInput("");
      job.await().succeeded();
    }
  }

  private static Command bound(String cpus, Object... words) {
    return Product.jmpirun("--bind-to", "hwthread", "--map-by", "slot", List.of(words))
        .under("taskset", "-c", cpus);
  }

  private static List<String> cpusOf(Path process, String threadName) {
    try (Stream<Path> threads = Files.list(process.resolve("task"))) {
      return threads
          .map(thread -> thread.resolve("status"))
          .map(BindingTest::readIfThere)
          .filter(status -> status.startsWith("Name:\t" + threadName))
          .map(status -> status.replaceFirst("(?s).*" + ALLOWED + "\t(\\S+).*", "$1"))
          .distinct()
          .toList();
    } catch (IOException e) {
      throw new AssertionError("the rank has ended", e);
    }
  }

  private static String readIfThere(Path status) {
    try {
      return Files.readString(status);
    } catch (IOException threadEnded) {
      return "";
    }
  }
}
