package jmpi.programs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Fabric;
import jmpi.MpiException;
import jmpi.RankProgram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Ranks that are threads of a test fail it when they deadlock, and only then. This is outside the
 * package {@code jmpi}, whose classes a report takes for the library's.
 */
@Timeout(30)
class DeadlockInTestTest {
  private static final Map<String, String> QUICKLY = Map.of("deadlock.interval", "0.04");

  /** Several times as long as a verdict takes. */
  private static final long LATE_MILLIS = 400;

  private static void receiveFromOther(Communicator world) {
    world.receive(Data.empty(), 1 - world.rank(), 0);
  }

  private static void assertDeadlocks(Fabric fabric, RankProgram program) {
    assertThatThrownBy(() -> fabric.run(2, QUICKLY, program))
        .isInstanceOf(MpiException.class)
        .hasMessageStartingWith("deadlock: no rank can go on")
        .hasMessageFindingMatch("rank 0: .* from rank 1 .*\\(DeadlockInTestTest.java:\\d+\\)")
        .hasMessageFindingMatch("rank 1: .* from rank 0 .*\\(DeadlockInTestTest.java:\\d+\\)");
  }

  /** Both ranks wait, until what rank 0 has set going sends. */
  private static void assertEndsBy(LateSender late) {
    Fabric.THREADS.run(
        2,
        QUICKLY,
        world -> {
          if (world.rank() == 0) {
            late.start(() -> world.send(Data.empty(), 1, 0));
          }
          receiveFromOther(world);
          if (world.rank() == 1) {
            world.send(Data.empty(), 0, 0);
          }
        });
  }

  private interface LateSender {
    void start(Runnable send);
  }

  @ParameterizedTest
  @EnumSource
  void aDeadlockIsThrownWithEachRanksLine(Fabric fabric) {
    assertDeadlocks(fabric, DeadlockInTestTest::receiveFromOther);
  }

  @Test
  void threadsThatJoinFuturesCanDeadlock() {
    assertDeadlocks(
        Fabric.THREADS,
        world -> world.startReceive(Data.empty(), 1 - world.rank(), 0).toFuture().join());
  }

  @Test
  void idlePoolsAndThreadsThatOnlyJoinHideNoDeadlock() {
    assertDeadlocks(
        Fabric.THREADS,
        world -> {
          assertThat(IntStream.range(0, 1000).parallel().sum()).isPositive();
          try (ExecutorService cached = Executors.newCachedThreadPool();
              ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
              ExecutorService workers =
                  world.rank() == 0
                      ? Executors.newFixedThreadPool(2)
                      : Executors.newVirtualThreadPerTaskExecutor()) {
            cached.submit(() -> {}).get();
            timer.schedule(() -> {}, 1, MILLISECONDS).get();
            var _ = workers.submit(() -> receiveFromOther(world));
          }
        });
  }

  @Test
  void aRankMayComputeForLongOnAnyOfItsThreads() {
    Runnable compute =
        () -> {
          long end = System.nanoTime() + MILLISECONDS.toNanos(LATE_MILLIS);
          while (System.nanoTime() < end) {
            Thread.onSpinWait();
          }
        };
    assertEndsBy(
        send -> {
          compute.run();
          var _ = CompletableFuture.runAsync(compute).thenRun(send);
        });
  }

  @Test
  void aPoolOlderThanTheJobMayHaveWorkToCome() throws Exception {
    try (ScheduledExecutorService timer = Executors.newScheduledThreadPool(2)) {
      timer.submit(() -> {}).get();
      timer.submit(() -> {}).get();
      assertEndsBy(
          send -> {
            var _ = timer.schedule(send, LATE_MILLIS, MILLISECONDS);
          });
    }
  }

  @Test
  void theCommonPoolMayHaveWorkToCome() {
    assertEndsBy(CompletableFuture.delayedExecutor(LATE_MILLIS, MILLISECONDS)::execute);
  }

  /** At any one moment both of them may be asleep. */
  @Test
  void threadsThatHandWorkToAndFroMayYetSend() {
    SynchronousQueue<Boolean> more = new SynchronousQueue<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
      assertEndsBy(
          send -> {
            long end = System.nanoTime() + MILLISECONDS.toNanos(LATE_MILLIS);
            var _ =
                pool.submit(
                    () -> {
                      while (System.nanoTime() < end) {
                        more.put(true);
                      }
                      more.put(false);
                      return null;
                    });
            var _ =
                pool.submit(
                    () -> {
                      while (more.take()) {
                        Thread.onSpinWait();
                      }
                      send.run();
                      return null;
                    });
          });
    }
  }

  @Test
  void aThreadOfARankThatHasFinishedMayYetWakeAnother() {
    CountDownLatch go = new CountDownLatch(1);
    Fabric.THREADS.run(
        2,
        QUICKLY,
        world -> {
          if (world.rank() == 1) {
            Thread.ofPlatform().start(() -> afterAWhile(go::countDown));
            return;
          }
          Thread listener = Thread.ofPlatform().start(() -> world.receive(Data.empty(), 0, 0));
          go.await();
          world.send(Data.empty(), 0, 0);
          listener.join();
        });
  }

  @Test
  void aCallThatFailsUnnoticedOnAWorkerFailsTheJob() {
    RankProgram program =
        world -> Thread.ofPlatform().start(() -> world.send(Data.empty(), 7, 0)).join();

    assertThatThrownBy(() -> Fabric.THREADS.run(1, program))
        .isInstanceOfSatisfying(
            MpiException.class, e -> assertThat(e.kind()).isEqualTo(MpiException.Kind.RANK));
  }

  private static void afterAWhile(Runnable action) {
    try {
      Thread.sleep(LATE_MILLIS);
      action.run();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
