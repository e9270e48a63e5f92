package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.Mpi;
import jmpi.tests.Command;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;

/**
 * Times hello world, one rank a host, beside Open MPI. It runs only when named, and takes the
 * properties delay (milliseconds on each link, each way), hosts (such as 1,4,8) and runs.
 */
class LaunchBenchmark {
  private static final String SUBNET = "10.77.0.0/24";

  /** The same as hello.c. */
  public static final class Greeter {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        System.out.println("hello " + mpi.world().rank());
      }
    }
  }

  @Test
  void helloWorld() throws IOException {
    int delay = Integer.getInteger("delay", 0);
    // A checkout's first command builds the caches, and Maven does not.
    Product.jmpirun("--build-cache").run().succeeded();
    try (TestHosts hosts = new TestHosts(8)) {
      Path hello = hosts.folder().resolve("hello");
      Product.command("mpicc.openmpi", TestHosts.script("hello.c"), "-o", hello).run().succeeded();
      for (int host = 1; delay > 0 && host <= 8; host++) {
        hosts.on("head", "sh", TestHosts.script("delay.sh"), "n" + host, delay).run().succeeded();
      }
      launchers(hosts, 1, hello).values().forEach(warmUp -> seconds(warmUp, 1));
      for (String count : System.getProperty("hosts", "1,4,8").split(",", -1)) {
        compare(launchers(hosts, Integer.parseInt(count), hello), Integer.parseInt(count), delay);
      }
    }
  }

  private static Map<String, Command> launchers(TestHosts hosts, int count, Path hello) {
    String list = String.join(",", IntStream.rangeClosed(1, count).mapToObj(i -> "n" + i).toList());
    List<String> openMpi = new ArrayList<>(List.of("mpirun.openmpi", "--allow-run-as-root"));
    for (String setting :
        List.of(
            "pml ob1",
            "btl self,tcp",
            "oob_tcp_if_include " + SUBNET,
            "btl_tcp_if_include " + SUBNET)) {
      openMpi.addAll(List.of(("--mca " + setting).split(" ", -1)));
    }
    Map<String, Command> launchers = new LinkedHashMap<>();
    launchers.put("jmpirun", hosts.jmpirun("--if-include", SUBNET, "-host", list, Greeter.class));
    launchers.put("Open MPI", hosts.on("head", openMpi, "--bind-to", "none", "-host", list, hello));
    return launchers;
  }

  /** The launchers take turns, so that a slow spell of the machine hits both. */
  private static void compare(Map<String, Command> launchers, int count, int delay) {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int run = 0; run < Integer.getInteger("runs", 3); run++) {
      launchers.forEach(
          (name, command) ->
              times.computeIfAbsent(name, _ -> new ArrayList<>()).add(seconds(command, count)));
    }
    times.forEach(
        (name, all) -> {
          all.sort(null);
          System.out.printf(
              "%d hosts, %d ms delay, %s: median %.2f s (%.2f to %.2f)%n",
              count, delay, name, all.get(all.size() / 2), all.getFirst(), all.getLast());
        });
  }

  private static double seconds(Command command, int ranks) {
    long start = System.nanoTime();
    assertThat(command.run().succeeded().lines()).hasSize(ranks);
    return (System.nanoTime() - start) / 1e9;
  }
}
