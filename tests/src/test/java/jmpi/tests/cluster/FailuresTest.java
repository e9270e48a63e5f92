package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import jmpi.tests.ofi.Libfabric;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
  private final TestHosts hosts = TestHosts.shared();

  @AfterEach
  void nothingStaysOnAnyHost() {
    hosts.assertClean("n1", "n2");
  }

  @Test
  void anUnreachableHostEndsTheJobWithOneMessage() {
    Result run =
        hosts.jmpirun("-f", hosts.write("closed", "n1:1\nn2:1 port=9\n"), Hello.class).run();
    assertThat(onlyMessage(run)).contains("n2", "port 9", "Connection refused", "check that");
  }

  @Test
  void aRefusedKeyIsNamedWithTheFix() {
    Result run = hosts.jmpirun("-host", "n1,nobody-here@n2", Hello.class).run();
    assertThat(onlyMessage(run)).contains("n2", "nobody-here", "id_ed25519", "ssh-copy-id");
  }

  @Test
  void aMissingClassIsOneMessage() {
    Result run = hosts.jmpirun("-host", "n1,n2", "-cp", Product.testClasses(), "no.Such").run();
    assertThat(onlyMessage(run)).contains("no.Such");
  }

  @Test
  void aKilledRankIsNamedWithItsHost() {
    try (Running job = holdingJob()) {
      Running.signal("KILL", pidOfRankOne(job));
      assertThat(onlyMessage(job.await())).contains("rank 1", "n2", "KILL");
    }
  }

  @Test
  void killingJmpirunEndsTheRanksOfAllHosts() {
    try (Running job = holdingJob()) {
      pidOfRankOne(job);
      job.handle().destroyForcibly();
    }
  }

  @Test
  void aLongPauseIsNoFailureButACutCableIs() throws InterruptedException {
    try (Running job = holdingJob("--host-timeout", "5")) {
      long rank = pidOfRankOne(job);
      Running.signal("STOP", rank);
      Thread.sleep(Duration.ofSeconds(6));
      Running.signal("CONT", rank);
      assertThat(job.handle().isAlive()).as(job.err()).isTrue();

      hosts.setLink("n2", false);
      assertThat(onlyMessage(job.await())).contains("n2", "5 s", "--host-timeout");
      hosts.assertClean("n2");

      Result next = hosts.jmpirun("--host-timeout", 1, "-host", "n2", "true").run();
      assertThat(onlyMessage(next)).contains("n2", "cannot reach sshd on port 22");
    } finally {
      hosts.setLink("n2", true);
    }
  }

  /** Rank 0 would outlast a failed send, and rank 1 would then wait for its message for ever. */
  public static final class Forgiving {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        Data message = Data.of(mpi.allocate(1 << 20));
        if (mpi.world().rank() == 1) {
          mpi.world().receive(message, 0, 0);
          return;
        }
        try {
          mpi.world().send(message, 1, 0);
        } catch (MpiException e) {
          System.out.println("the program has its memory back: " + e.getMessage());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ofi"})
  void liveRanksThatCannotReachEachOtherEndTheJobBeforeACallFails(String transport) {
    if (transport.equals("ofi")) {
      Libfabric.require();
    }
    hosts.on("n1", "ip", "route", "add", "prohibit", "10.77.0.2").run().succeeded();
    try {
      // With one address a host, the agents do not try it before the ranks do.
      List<String> network = List.of("--transport", transport, "--if-include", "10.77.0.0/24");
      Result run =
          hosts
              .jmpirun(network, "-x", "JMPI_OFI_TIMEOUT=1", "-host", "n1,n2", Forgiving.class)
              .env("FI_TCP_IFACE", "eth0")
              .run();
      assertThat(onlyMessage(run)).contains("rank 0 on n1", "was cut off from", "rank 1 on n2");
      assertThat(run.out()).isEmpty();
    } finally {
      hosts.on("n1", "ip", "route", "delete", "prohibit", "10.77.0.2").run().succeeded();
    }
  }

  private Running holdingJob(String... flags) {
    return hosts.jmpirun(List.of(flags), "-host", "n1,n2", Hello.class, "hold").start();
  }

  private static long pidOfRankOne(Running job) {
    job.awaitLines(2, "pid");
    return Long.parseLong(job.awaitLines(1, "pid 1").getFirst().split(" ", -1)[2]);
  }

  private static String onlyMessage(Result run) {
    assertThat(run.status()).as(run.err()).isNotZero();
    assertThat(run.messages()).as(run.err()).hasSize(1);
    return run.messages().getFirst();
  }
}
