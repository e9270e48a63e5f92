package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Malleable.Outcome;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.tests.Running;
import jmpi.tests.elastic.Breather;
import jmpi.tests.elastic.Breather.Report;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangingHostsTest {
  private final TestHosts hosts = TestHosts.shared();
  @TempDir Path folder;

  @AfterEach
  void nothingStaysOnAnyHost() {
    hosts.assertClean("n1", "n2", "n3");
  }

  @Test
  void aJobFollowsAHostfileThatIsSwappedPastBadFilesAndADeadHost() throws IOException {
    Path file = publish("head slots=1\n");
    List<Object> options = List.of("-f", file, "--max-np", 4, "--hosts-interval", 0.05);
    try (Running job = hosts.jmpirun(options, Breather.class, folder).start()) {
      assertThat(Report.await(job, 1).hosts()).containsExactly("head");

      publish("head slots=1\nn1 slots=");
      job.until(() -> job.err().contains("the job keeps its hosts"), "word of the bad file");
      publish("head slots=1\nn1 slots=1\nn2 slots=1 port=9\n");
      Report grown = Report.await(job, 2);
      assertThat(grown.hosts()).containsExactly("head", "n1");
      assertThat(job.err()).contains(file + ":2", "n2", "Connection refused");

      publish("n1 slots=1\nn3 slots=1\n");
      Report moved = Report.await(job, 3);
      assertThat(moved.hosts()).containsExactly("n1", "n3");
      assertThat(moved.pids()).startsWith(grown.pids().getLast());

      publish("n3 slots=1\n");
      assertThat(Report.await(job, 4).hosts()).containsExactly("n3");
      hosts.assertClean("n1");
      Files.createFile(folder.resolve("finish"));
      job.await().succeeded();
    }
  }

  @Test
  void aJobResumesOnTheHostsThatRemainAndSavesWhenAnAgentGetsSigterm() throws IOException {
    List<Object> options =
        List.of(
            List.of("--discover-hosts", "echo n1:1; echo n2:1", "--restart", 1),
            List.of("--checkpoint-dir", folder, "--checkpoint-interval", 0.01));
    try (Running job = hosts.jmpirun(options, Breather.class, folder).start()) {
      Report first = Report.await(job, 1);
      job.until(() -> Files.exists(folder.resolve("checkpoint.jmpi")), "a checkpoint");
      agentOf(first.pids().getLast()).destroyForcibly();

      Report resumed = Report.await(job, 2);
      assertThat(resumed.outcome()).isEqualTo(Outcome.RESTORED);
      assertThat(resumed.hosts()).containsExactly("n1");
      agentOf(resumed.pids().getFirst()).destroy();
      assertThat(job.await().exitedWith(75).err()).contains("lost host n2", "restart 1 of 1");
    }
  }

  /** Waits for a loss, and then counts who is left. */
  public static final class Survivor {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        Communicator world = mpi.world();
        world.barrier();
        System.out.println("pid " + world.rank() + " " + ProcessHandle.current().pid());
        try {
          world.broadcast(world.rank() == 1 ? sleep() : 0, 1);
        } catch (MpiException e) {
          System.out.println(e.kind() + ", left: " + world.shrink().allReduce(1, Op.SUM));
        }
      }
    }

    private static int sleep() {
      while (true) {
        LockSupport.park();
      }
    }
  }

  @Test
  void survivorsHearOfALostHostAndTheJobSucceeds() {
    try (Running job = hosts.jmpirun("--survive", "-host", "head,n1", Survivor.class).start()) {
      job.awaitLines(2, "pid");
      String line = job.awaitLines(1, "pid 1").getFirst();
      agentOf(Long.parseLong(line.split(" ", -1)[2])).destroyForcibly();

      assertThat(job.await().succeeded().lines()).contains("PEER_LOST, left: 1");
      assertThat(job.err()).contains("lost host n1", "goes on");
    }
  }

  /** Swaps a link, as Kubernetes does for a ConfigMap. */
  private Path publish(String text) throws IOException {
    Path version = Files.writeString(Files.createTempFile(folder, "hosts", ""), text);
    Path link = Files.createSymbolicLink(folder.resolve("next"), version);
    return Files.move(link, folder.resolve("hostfile"), StandardCopyOption.ATOMIC_MOVE);
  }

  private static ProcessHandle agentOf(long rank) {
    return ProcessHandle.of(rank).flatMap(ProcessHandle::parent).orElseThrow();
  }
}
