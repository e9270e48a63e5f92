package jmpi.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Fabric;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.RankProgram;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Window;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that needs a rank which has closed fails, and one that can do without it does not. */
@Timeout(60)
class ClosedRankTest {
  private static final Map<String, String> NO_VERDICT = Map.of("deadlock.interval", "0");
  private static final Map<String, String> QUICKLY = Map.of("deadlock.interval", "0.15");

  /** Several times as long as it takes to learn of a close. */
  private static final Duration LONG = Duration.ofMillis(700);

  private static void assertNeedsRank1(ThrowingCallable call) {
    assertThatThrownBy(call).hasMessageContaining("needs world rank 1, which has closed MPI");
  }

  /** Rank 1 closes at once. */
  private static void onRank0(Fabric fabric, Map<String, String> settings, RankProgram program) {
    fabric.run(
        2,
        settings,
        world -> {
          if (world.rank() == 0) {
            program.run(world);
          }
        });
  }

  private static void pollUntil(BooleanSupplier done, Runnable between) {
    while (!done.getAsBoolean()) {
      between.run();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void waitsProbesAndFuturesFail(Fabric fabric) {
    onRank0(
        fabric,
        NO_VERDICT,
        world -> {
          assertNeedsRank1(() -> world.receive(Data.empty(), 1, 0));
          assertNeedsRank1(() -> world.probe(1, 0));
          assertNeedsRank1(() -> world.claim(1, Communicator.ANY_TAG));
          assertNeedsRank1(() -> world.send(Data.of(new int[1 << 20]), 1, 0));
          assertNeedsRank1(() -> world.send(Data.empty(), 1, 0, SendMode.SYNCHRONOUS));
          assertNeedsRank1(() -> world.startReceive(Data.empty(), 1, 0).toFuture().join());
          assertNeedsRank1(() -> Request.awaitAny(world.startReceive(Data.empty(), 1, 0)));
          List<Request> many = new ArrayList<>();
          while (many.size() < 1000) {
            many.add(world.startReceive(Data.empty(), 1, many.size()));
          }
          assertNeedsRank1(() -> Request.awaitAll(many));
        });
  }

  @Test
  void collectivesFail() {
    List<RankProgram> calls =
        List.of(
            world -> world.broadcast(0, 1),
            world -> world.nonblocking().broadcast(Data.of(new int[1]), 1).toFuture().join(),
            world -> world.agree(true));
    for (RankProgram call : calls) {
      onRank0(Fabric.THREADS, NO_VERDICT, world -> assertNeedsRank1(() -> call.run(world)));
    }
  }

  @Test
  void aWaitFailsWhileAnotherThreadKeepsPassingMessages() {
    onRank0(
        Fabric.THREADS,
        NO_VERDICT,
        world -> {
          try (ExecutorService pool = Executors.newFixedThreadPool(1)) {
            Future<?> waiter = pool.submit(() -> world.receive(Data.empty(), 1, 0));
            pollUntil(waiter::isDone, () -> world.sendReceiveInPlace(Data.empty(), 0, 0, 0, 0));
            assertNeedsRank1(waiter::get);
          }
        });
  }

  @Test
  void aLoopThatDoesNothingButPollFails() {
    Runnable nap = () -> LockSupport.parkNanos(1_000_000);
    onRank0(
        Fabric.THREADS,
        QUICKLY,
        world -> {
          Request request = world.startReceive(Data.empty(), 1, 0);
          assertNeedsRank1(() -> pollUntil(request::test, nap));
          assertNeedsRank1(
              () -> pollUntil(() -> world.tryProbe(Communicator.ANY_SOURCE, 0).isPresent(), nap));
          Request other = world.startReceive(Data.empty(), 1, 0);
          assertNeedsRank1(() -> pollUntil(() -> Request.testAny(other) >= 0, Thread::onSpinWait));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1_000_000})
  void aServerThatPollsForAnySourceGetsItsOwnRanksLateMessage(int napNanos) {
    onRank0(
        Fabric.THREADS,
        QUICKLY,
        world -> {
          Request stop = world.startReceive(Data.empty(), Communicator.ANY_SOURCE, 0);
          try (ExecutorService pool = Executors.newFixedThreadPool(1)) {
            Future<?> server =
                pool.submit(() -> pollUntil(stop::test, () -> LockSupport.parkNanos(napNanos)));
            Thread.sleep(LONG);
            world.send(Data.empty(), 0, 0);
            server.get();
          }
          assertThat(stop.await().source()).isZero();
        });
  }

  @Test
  void aLoopThatLooksForAMessageBetweenItsWorkGoesOn() {
    onRank0(
        Fabric.THREADS,
        QUICKLY,
        world -> {
          Request stop = world.startReceive(Data.empty(), 1, 0);
          long end = System.nanoTime() + 2 * LONG.toNanos();
          while (System.nanoTime() < end && !stop.test()) {
            long step = System.nanoTime() + 50_000;
            pollUntil(() -> System.nanoTime() > step, Thread::onSpinWait);
          }
          stop.cancel();
          assertThat(stop.await().isCancelled()).isTrue();
        });
  }

  @Test
  void aWaitForAnyGoesOnWhileOneOfItsPeersIsOpen() {
    Fabric.THREADS.run(
        3,
        QUICKLY,
        world -> {
          if (world.rank() == 0) {
            Request unsent = world.startReceive(Data.empty(), 1, 0);
            assertThat(Request.awaitAny(unsent, world.startReceive(Data.empty(), 2, 0))).isOne();
            unsent.cancel();
            assertThat(unsent.await().isCancelled()).isTrue();
          } else if (world.rank() == 2) {
            Thread.sleep(LONG);
            world.send(Data.empty(), 0, 0);
          }
        });
  }

  /** Rank 0 has learnt of the close before it asks for any of this. */
  @ParameterizedTest
  @EnumSource(names = {"SHM", "TCP", "OFI"})
  void whatARankStartedBeforeItClosedStillCompletes(Fabric fabric) {
    int count = 300;
    fabric.run(
        2,
        NO_VERDICT,
        world -> {
          if (world.rank() == 1) {
            for (int i = 0; i < count; i++) {
              world.startSend(Data.of(new int[i % 100 == 0 ? 1 << 18 : 1 << 12]), 0, 1).free();
            }
            world.startReceive(Data.of(new int[1 << 20]), 0, 2).free();
            return;
          }
          assertNeedsRank1(() -> world.receive(Data.empty(), 1, 0));
          world.send(Data.of(new int[1 << 20]), 1, 2);
          for (int i = 0; i < count; i++) {
            world.receive(Data.of(new int[1 << 18]), 1, 1);
          }
        });
  }

  @Test
  void aClosedRankStillPassesOnACollectiveThatItStarted() {
    Fabric.THREADS.run(
        4,
        NO_VERDICT,
        world -> {
          int[] sum = {1};
          if (world.rank() == 3) {
            Thread.sleep(LONG);
          }
          Request all = world.nonblocking().allReduce(Data.of(sum), Op.SUM);
          if (world.rank() != 2) {
            all.await();
            assertThat(sum).containsExactly(4);
          }
        });
  }

  @Test
  void aClosedRankStillGrantsItsWindowsLock() {
    Fabric.TCP.run(
        3,
        NO_VERDICT,
        world -> {
          Window window = Window.create(world, Data.of(new int[1]));
          if (world.rank() == 2) {
            window.lock(Window.Lock.EXCLUSIVE, 1);
          }
          world.barrier();
          if (world.rank() == 0) {
            window.lock(Window.Lock.EXCLUSIVE, 1);
            window.unlock(1);
          } else if (world.rank() == 2) {
            Thread.sleep(LONG);
            window.unlock(1);
          }
        });
  }

  @Test
  void aTestWhoseRankReturnsTooEarlyFailsWithBothRanksLines() {
    RankProgram program =
        world -> {
          if (world.rank() == 0) {
            world.broadcast(0, 1);
          }
        };

    assertThatThrownBy(() -> Mpi.run(2, program))
        .isInstanceOf(MpiException.class)
        .hasMessageFindingMatch("rank 0: broadcast, at .*\\(ClosedRankTest.java:\\d+\\)")
        .hasMessageFindingMatch("rank 1: finished.*\\(ClosedRankTest.java:\\d+\\)");
  }

  @Test
  void anErrorInsideACallEndsTheJobThoughTheProgramSwallowsIt() {
    Op overflowing =
        Op.ofInts(
            (_, _) -> {
              throw new StackOverflowError();
            });
    RankProgram program =
        world -> {
          try {
            world.reduce(Data.of(new int[1]), Data.of(new int[1]), overflowing, 0);
            world.receive(Data.empty(), 0, 0);
          } catch (StackOverflowError swallowed) {
            Thread.sleep(Duration.ofMinutes(2));
          }
        };

    assertThatThrownBy(() -> Fabric.THREADS.run(2, NO_VERDICT, program))
        .hasMessageContaining("broke down: java.lang.StackOverflowError");
  }
}
