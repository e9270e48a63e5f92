package jmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManyThreadsTest {
  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void platformThreadsHoldTheirOwnConversations(Fabric fabric) {
    fabric.run(2, world -> converse(world, Executors.newCachedThreadPool(), 6, 60));
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void hundredsOfVirtualThreadsMayWaitAtOnce(Fabric fabric) {
    fabric.run(2, world -> converse(world, Executors.newVirtualThreadPerTaskExecutor(), 300, 3));
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void anInterruptAbandonsNoTransferAndKeepsItsFlag(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          byte[] expected = PointToPointTest.noise(1, 1 << 20);
          if (world.rank() == 0) {
            Thread.sleep(100);
            Thread.currentThread().interrupt();
            world.send(Data.of(expected), 1, 0);
          } else {
            byte[] got = new byte[expected.length];
            Thread.currentThread().interrupt();
            world.receive(Data.of(got), 0, 0);
            assertThat(Arrays.mismatch(got, expected)).isEqualTo(-1);
          }
          assertThat(Thread.interrupted()).isTrue();
        });
  }

  private static void converse(Communicator world, ExecutorService pool, int threads, int rounds)
      throws Exception {
    List<Callable<Void>> conversations = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      int tag = thread;
      conversations.add(
          () -> {
            for (int round = 0; round < rounds; round++) {
              echo(world, tag, (tag + round) % 20 == 0 ? 300_000 : 40);
            }
            return null;
          });
    }
    try (pool) {
      for (Future<Void> conversation : pool.invokeAll(conversations)) {
        conversation.get();
      }
    }
  }

  private static void echo(Communicator world, int tag, int length) {
    byte[] got = new byte[length];
    if (world.rank() == 0) {
      byte[] sent = PointToPointTest.noise(tag, length);
      world.send(Data.of(sent), 1, tag);
      world.receive(Data.of(got), 1, tag);
      assertThat(Arrays.mismatch(got, sent)).isEqualTo(-1);
    } else {
      world.receive(Data.of(got), 0, tag);
      world.send(Data.of(got), 0, tag);
    }
  }
}
