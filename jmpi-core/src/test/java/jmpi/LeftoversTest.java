package jmpi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jmpi.WindowTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a job says at its end of messages that nobody received. */
class LeftoversTest {
  private static String errorOutputOf(Runnable job) {
    PrintStream real = System.err;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    System.setErr(new PrintStream(bytes, true, UTF_8));
    try {
      job.run();
    } finally {
      System.setErr(real);
    }
    return bytes.toString(UTF_8);
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void twoRootsOfOneBroadcastFailTheJob(Fabric fabric) {
    assertRefused(
        Kind.ABORTED,
        "on world: world rank 1 called broadcast of int with root 1, and world rank 0 broadcast with root 0",
        () -> fabric.run(2, world -> world.broadcast(5, world.rank())));
  }

  @Test
  void soDoesACollectiveThatOneRankLeftOut() {
    assertRefused(
        Kind.ABORTED,
        "world rank 1 never made that call",
        () ->
            Mpi.run(
                2,
                world -> {
                  world.barrier();
                  if (world.rank() == 0) {
                    world.broadcast(5, 0);
                  }
                }));
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void messagesOfAnySizeThatNobodyReceivedAreReported(Fabric fabric) {
    RankProgram sender =
        world -> {
          if (world.rank() == 1) {
            world.send(Data.of(new int[1]), 0, 3);
            world.send(Data.of(new int[2]), 0, 3);
            world.startSend(Data.of(new byte[1 << 20]), 0, 4);
          }
        };

    assertThat(errorOutputOf(() -> fabric.run(2, sender)).lines())
        .containsExactly(
            "jmpi: warning: world rank 0 never received 2 messages from world rank 1 with tag 3 on world (12 bytes)",
            "jmpi: warning: world rank 0 never received a message from world rank 1 with tag 4 on world (1048576 bytes)");
  }

  @Test
  void whatARevocationOrACancellationLeavesIsNot() {
    RankProgram program =
        world -> {
          Communicator doomed = world.duplicate();
          world.barrier();
          if (world.rank() == 0) {
            Request large = world.startSend(Data.of(new byte[1 << 20]), 1, 0);
            large.cancel();
            large.await();
            world.receive(Data.empty(), 1, 1);
            doomed.revoke();
          } else {
            doomed.send(Data.empty(), 0, 0);
            doomed.broadcast(1, 1);
            world.send(Data.empty(), 0, 1);
          }
        };

    assertThat(errorOutputOf(() -> Mpi.run(2, program))).isEmpty();
  }
}
