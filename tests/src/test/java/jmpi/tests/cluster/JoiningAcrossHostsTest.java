package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Port;
import jmpi.tests.Product;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;

class JoiningAcrossHostsTest {
  private final TestHosts hosts = TestHosts.shared();

  /** A server spawns a rank on n2, and the two accept a client, which names the port. */
  public static final class Party {
    public static void main(String[] args) {
      try (Mpi mpi = Mpi.init()) {
        Communicator all;
        if (args.length > 0) {
          all = mpi.world().connect(args[0], 0).merge(true);
        } else if (mpi.parent().isPresent()) {
          all = mpi.parent().get().merge(true).accept(null, 0).merge(false);
        } else {
          Launch child = new Launch(1, List.of(Party.class.getName()), Map.of("host", "n2"));
          Intercommunicator children = mpi.world().spawn(List.of(child), 0);
          Port port = mpi.openPort();
          System.out.println(port.name());
          all = children.merge(false).accept(port, 0).merge(false);
        }
        int sum = all.allReduce(all.rank(), Op.SUM);
        System.out.println(
            sum + " " + IntStream.range(0, all.size()).mapToObj(all::hostName).toList());
      }
    }
  }

  @Test
  void aJobOnOneHostSpawnsOnASecondAndAcceptsAJobOnAThird() {
    Path file = hosts.write("joining", "head slots=1\nn2 slots=1\n");
    try (Running server = hosts.jmpirun("-np", 1, "-hostfile", file, Party.class).start()) {
      String port = server.awaitLines(1, "jmpi1/").getFirst();
      List<String> client =
          hosts
              .on("n3", Product.jmpirun("-np", 1, "-host", "n3", Party.class, port))
              .run()
              .succeeded()
              .lines();
      String expected = "3 [head, n2, n3]";
      assertThat(client).containsExactly(expected);
      assertThat(server.await().succeeded().lines()).containsExactly(port, expected, expected);
    }
  }
}
