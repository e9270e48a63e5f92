package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import jmpi.Launch;
import jmpi.Malleable.Outcome;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.tests.Result;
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
      job.until(() -> job.err().contains("Connection refused"), "word of the dead host");
      assertThat(job.err()).contains(file + ":2", "n2");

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

  /** Spawns what is missing, and then a source file onto its own host and the next. */
  public static final class Parent {
    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init()) {
        try {
          mpi.world().spawn(List.of(Launch.of(2, "false")), 0);
        } catch (MpiException e) {
          System.out.println(e.getMessage());
        }
        Intercommunicator children = mpi.world().spawn(List.of(Launch.of(2, arguments)), 0);
        Communicator all = children.merge(false);
        System.out.println(IntStream.range(0, all.size()).mapToObj(all::hostName).toList());
        System.out.println("sum " + all.allReduce(0, Op.SUM));
      }
    }
  }

  @Test
  void anotherProgramIsSpawnedOnNewHostsAndCopiedToAnOldOneThatLacksIt() {
    Path child =
        hosts.write(
            "spawned/Child.java",
            """
            void main() {
              try (jmpi.Mpi mpi = jmpi.Mpi.init()) {
                mpi.parent().orElseThrow().merge(true).allReduce(21, jmpi.Op.SUM);
              }
            }
            """);
    Path scratch = hosts.write("spawned/tmp/empty", "").getParent();
    hosts.hide("n1", scratch);
    Result run =
        hosts
            .jmpirun("-np", 1, "-host", "n1:2,n2", Parent.class, child)
            .env("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + scratch)
            .run();

    assertThat(run.succeeded().lines()).hasSize(3).endsWith("[n1, n1, n2]", "sum 42");
    assertThat(run.lines().getFirst()).contains("cannot spawn", "exited with status 1");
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
