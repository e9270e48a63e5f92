package jmpi.tests.library;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import jmpi.Data;
import jmpi.Intercommunicator;
import jmpi.Mpi;
import jmpi.Port;
import jmpi.SendMode;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;

class ConnectedJobsTest {
  private static final String LOOPBACK_ONLY = "JMPI_TCP_BIND=127.0.0.1";
  private static final int LARGE = 1_000_000;

  /** Receives only when its client has long been exiting. */
  public static final class SlowServer {
    public static void main(String[] args) throws InterruptedException {
      try (Mpi mpi = Mpi.init();
          Port port = mpi.openPort()) {
        System.out.println(port.name());
        Intercommunicator client = mpi.world().accept(port, 0);
        client.probe(0, 0);
        Thread.sleep(1000);
        int[] values = new int[LARGE];
        client.receive(Data.of(values), 0, 0);
        System.out.println(Arrays.stream(values).sum());
      }
    }
  }

  public static final class HastyClient {
    public static void main(String[] args) {
      int[] ones = new int[LARGE];
      Arrays.fill(ones, 1);
      try (Mpi mpi = Mpi.init()) {
        mpi.world().connect(args[0], 0).send(Data.of(ones), 0, 0, SendMode.BUFFERED);
      }
      System.exit(0);
    }
  }

  @Test
  void aPortKeepsToTheChosenAddressAndAJobThatExitsDeliversWhatItSent() {
    try (Running server = jmpirun("-np", 1, "-x", LOOPBACK_ONLY, SlowServer.class).start()) {
      String port = server.awaitLines(1, "jmpi1/").getFirst();
      assertThat(port).startsWith("jmpi1/127.0.0.1/");
      jmpirun("-np", 1, "-x", LOOPBACK_ONLY, HastyClient.class, port).run().succeeded();
      assertThat(server.await().succeeded().lines()).containsExactly(port, "" + LARGE);
    }
  }
}
