package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;

class AcrossHostsTest {
  private final TestHosts hosts = TestHosts.shared();

  @Test
  void miniFeGivesTheSameResidualsOnThreeHostsAsOnOne() {
    Path file = hosts.write("three", "n1 slots=2\nn2 slots=2\nn3 slots=2\n");
    String[] problem = {"minife", "-nx", "24", "-ny", "20", "-nz", "16"};
    Result across = hosts.jmpirun("-np", 6, "-hostfile", file, List.of(problem)).run().succeeded();
    Result here = hosts.jmpirun("-np", 1, List.of(problem)).run().succeeded();
    assertThat(firstResiduals(across)).hasSize(2).isEqualTo(firstResiduals(here));
    assertThat(across.err()).isEmpty();
    hosts.assertClean("n1", "n2", "n3");
  }

  private static List<String> firstResiduals(Result run) {
    return run.lines().stream().filter(line -> line.contains("Residual =")).limit(2).toList();
  }

  @Test
  void ranksUseSharedMemoryWithinAHostAndTheAllowedPortsBetweenAndStrangersAreDropped() {
    List<String> flags = List.of("--port-range", "50000-50009", "--encrypt");
    try (Running job = hosts.jmpirun(flags, "-host", "head,n2:2", Hello.class, "hold").start()) {
      job.awaitLines(3, "pid");
      String pid = job.awaitLines(1, "pid 1").getFirst().split(" ", -1)[2];
      assertThat(TestHosts.read(Path.of("/proc", pid, "maps"))).contains("/dev/shm/");
      List<String> links = sockets("n2", "established", "not sport 22 and not dst 127.0.0.1");
      assertThat(links).isNotEmpty().allMatch(link -> link.contains(":5000"));
      assertThat(links).allMatch(link -> link.matches(".*(10\\.77\\.0\\.100|fd77::100).*"));

      List<String> listening = sockets("n2", "listening", "not sport 22 and not sport 2222");
      assertThat(listening).hasSizeGreaterThanOrEqualTo(2);
      for (String socket : listening) {
        String port = socket.strip().split("\\s+", -1)[2].replaceFirst(".*:", "");
        String door =
            "/dev/tcp/" + (socket.contains("127.0.0.1") ? "127.0.0.1" : "n2") + "/" + port;
        String garbage = "yes garbage | head -c 99999 >$0; printf '\\177\\377\\377\\377big' >$0";
        hosts.on("n2", "bash", "-c", garbage, door).run();
      }

      job.endInput("");
      assertThat(job.await().succeeded().lines())
          .contains("rank 0 of 3 on head", "rank 1 of 3 on n2", "rank 2 of 3 on n2");
    }
  }

  private List<String> sockets(String host, String state, String filter) {
    return hosts.on(host, "ss", "-Htn", "state", state, filter).run().succeeded().lines();
  }

  @Test
  void wordsArriveAsTypedUnderEveryLoginShell() {
    Product.requireCommand("tcsh");
    Product.requireCommand("fish");
    String accent = "UTF-8".equals(System.getProperty("native.encoding")) ? "é" : "e";
    String word = "it's \"a\" $(uname) `id` $HOME ! \\ * ;" + accent;
    Path folder = hosts.write(word.replace('\\', '_') + "/x", "").getParent();
    hosts.write("n2/.cshrc", "echo -n a login script that prints\n");
    Result run =
        hosts
            .jmpirun(
                List.of("-host", "bash@n1,tcsh@n2,fish@n3", "-x", "WORD=" + word, "-wdir", folder),
                List.of("sh", "-c", "printf '%s|%s|%s\\n' \"$0\" \"$WORD\" \"$PWD\"", word))
            .run()
            .succeeded();
    assertThat(run.lines()).hasSize(3).containsOnly(word + "|" + word + "|" + folder);
  }

  @Test
  void aBareNameHasAsManySlotsAsTheHostHasCores() {
    Path file = hosts.write("bare", "n1\n[fd77::2] port=2222\n");
    String cores = "grep -h . /sys/devices/system/cpu/cpu*/topology/thread_siblings_list | sort -u";
    int here = Product.command("sh", "-c", cores).run().lines().size();
    Result refused =
        hosts.jmpirun("-np", 2 * here + 1, "-hostfile", file, "hostname").run().exitedWith(2);
    assertThat(refused.messages())
        .singleElement()
        .asString()
        .contains("only " + 2 * here + " slots");
    List<String> flags = List.of("-f", file.toString(), "--map-by", "node", "-np", "2");
    assertThat(hosts.jmpirun(flags, "hostname").run().succeeded().lines())
        .containsExactlyInAnyOrder("n1", "n2");
  }

  @Test
  void aLaunchAgentTakesThePlaceOfTheBuiltInClient() {
    String ssh = "ssh -o 'SetEnv TERM=x'";
    Result run = hosts.jmpirun("--launch-agent", ssh, "-host", "n1,nowhere", "--check-hosts").run();
    assertThat(run.lines()).anyMatch(line -> line.matches("n1 +yes +2[5-9].*yes"));
    assertThat(run.exitedWith(1).messages())
        .singleElement()
        .asString()
        .contains("nowhere: ", "Could not resolve");
  }
}
