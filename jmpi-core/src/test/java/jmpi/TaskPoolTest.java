package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jmpi.TaskPool.Task;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks are copies, so they meet the tests in static fields. */
@Execution(ExecutionMode.SAME_THREAD)
class TaskPoolTest {
  private static final Semaphore STARTED = new Semaphore(0);
  private static final Semaphore RELEASED = new Semaphore(0);
  private static final Map<Thread, Communicator> WORLDS = new ConcurrentHashMap<>();

  private static final Task<Integer> BLOCKS =
      () -> {
        STARTED.release();
        RELEASED.acquire();
        return rank();
      };

  private static final class Unsendable extends IllegalStateException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings({"serial", "unused"})
    private final Object state = new Object();

    Unsendable() {
      super("it holds state", new ArithmeticException("the cause"));
    }
  }

  @BeforeEach
  void reset() {
    STARTED.drainPermits();
    RELEASED.drainPermits();
    WORLDS.clear();
  }

  private static void withPool(int ranks, TaskPool.Manager<Exception> manager) {
    Fabric.SHM.run(
        ranks,
        world -> {
          WORLDS.put(Thread.currentThread(), world);
          TaskPool.run(world, manager);
        });
  }

  private static int rank() {
    return WORLDS.get(Thread.currentThread()).rank();
  }

  private static int failInHere(boolean sendable) {
    throw sendable ? new IllegalStateException("bad input") : new Unsendable();
  }

  private static int die() {
    ThreadJobs.kill(WORLDS.get(Thread.currentThread()));
    return 0;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void itIsAnExecutorService(int ranks) {
    withPool(
        ranks,
        pool -> {
          List<Integer> items = IntStream.range(0, 100).boxed().toList();
          assertThat(pool.map(item -> item - 1, items))
              .isEqualTo(IntStream.range(-1, 99).boxed().toList());
          assertThat(pool.submit(() -> new int[200_000]).get()).hasSize(200_000);
          assertThat(pool.submit(() -> (String) null).get()).isNull();
          assertThat(pool.submit(() -> STARTED.release()).get()).isNull();
          pool.execute(() -> STARTED.release());
          STARTED.acquire(2);

          Task<Integer> fails = () -> failInHere(true);
          Task<Integer> seven = () -> 7;
          assertThat(pool.invokeAll(List.of(fails, seven)))
              .extracting(Future::state)
              .containsExactly(Future.State.FAILED, Future.State.SUCCESS);
          assertThat(pool.invokeAny(List.of(fails, seven))).isEqualTo(7);
        });
  }

  @Test
  void anIdleWorkerTakesEveryTaskWhileAnotherIsBusy() {
    withPool(
        3,
        pool -> {
          CompletionService<Integer> finished = new ExecutorCompletionService<>(pool);
          finished.submit(BLOCKS);
          STARTED.acquire();
          List<Integer> ranks = new ArrayList<>();
          for (int i = 0; i < 10; i++) {
            finished.submit((Task<Integer>) TaskPoolTest::rank);
          }
          for (int i = 0; i < 10; i++) {
            ranks.add(finished.take().get());
          }
          RELEASED.release();
          assertThat(ranks).containsOnly(3 - finished.take().get());
        });
  }

  @Test
  void anExceptionArrivesWithTheWorkersStack() {
    withPool(
        2,
        pool -> {
          assertThatThrownBy(pool.submit(() -> failInHere(true))::get)
              .isInstanceOf(ExecutionException.class)
              .cause()
              .isExactlyInstanceOf(IllegalStateException.class)
              .hasStackTraceContaining("failInHere")
              .hasStackTraceContaining("thrown by a task of rank 1 on ");
          assertThatThrownBy(pool.submit(() -> failInHere(false))::get)
              .cause()
              .hasMessageContaining("Unsendable: it holds state")
              .hasStackTraceContaining("failInHere")
              .hasRootCauseMessage("java.lang.ArithmeticException: the cause");
          assertThatThrownBy(() -> pool.map(item -> 1 / item, List.of(1, 0, 2)))
              .hasCauseInstanceOf(ArithmeticException.class);
        });
  }

  @Test
  void whatCannotBeSentFailsOnlyItsOwnTask() {
    withPool(
        2,
        pool -> {
          Object captured = new Object();
          Callable<Integer> plainLambda = () -> 1;
          assertThatThrownBy(pool.submit(() -> captured.hashCode())::get)
              .hasMessageContainingAll("cannot send a task", "java.lang.Object");
          assertThatThrownBy(pool.submit(plainLambda)::get).hasMessageContaining("TaskPool.Task");
          assertThatThrownBy(pool.submit(() -> Thread.currentThread())::get)
              .hasMessageContainingAll("NotSerializable", "Thread");
          assertThatThrownBy(() -> CompletableFuture.supplyAsync(() -> 1, pool))
              .isInstanceOf(RejectedExecutionException.class);

          int[] input = {1};
          Future<Integer> copied = pool.submit(() -> input[0]);
          input[0] = 2;
          assertThat(copied.get()).isEqualTo(1);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void cancellingInterruptsThatTaskAndNoOther(int ranks) {
    withPool(
        ranks,
        pool -> {
          Future<Integer> running = pool.submit(BLOCKS);
          Future<Integer> queued = pool.submit(BLOCKS);
          STARTED.acquire();
          assertThat(queued.cancel(false) && running.cancel(true)).isTrue();
          assertThat(pool.submit(() -> Thread.interrupted()).get()).isFalse();
          assertThat(STARTED.availablePermits()).isZero();

          // Now the interrupt races with the task's message.
          for (int i = 0; i < 50; i++) {
            Future<Integer> racing = pool.submit(BLOCKS);
            LockSupport.parkNanos(i * 2_000L);
            racing.cancel(true);
            assertThat(pool.submit(() -> Thread.interrupted()).get()).isFalse();
          }
        });
  }

  @Test
  void shutdownFinishesTheQueueAndShutdownNowCancelsIt() {
    withPool(
        2,
        pool -> {
          List<Future<Integer>> futures = List.of(pool.submit(BLOCKS), pool.submit(BLOCKS));
          pool.shutdown();
          assertThatThrownBy(() -> pool.submit(BLOCKS))
              .isInstanceOf(RejectedExecutionException.class);
          RELEASED.release(2);
          assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
          assertThat(futures).extracting(Future::resultNow).containsExactly(1, 1);
        });
    STARTED.drainPermits();
    withPool(
        3,
        pool -> {
          List<Future<Integer>> futures =
              IntStream.range(0, 4).mapToObj(_ -> pool.submit(BLOCKS)).toList();
          STARTED.acquire(2);
          futures.getFirst().cancel(false);
          assertThat(pool.shutdownNow()).hasSize(2);
          assertThat(futures).allMatch(Future::isCancelled);
        });
  }

  @Test
  void aManagersExceptionReleasesTheWorkers() {
    CountDownLatch returned = new CountDownLatch(2);
    Mpi.run(
        3,
        world -> {
          try {
            TaskPool.run(
                world,
                pool -> {
                  var _ = pool.submit(BLOCKS);
                  STARTED.acquire();
                  throw new IllegalStateException("the manager's own");
                });
            returned.countDown();
          } catch (IllegalStateException e) {
            assertThat(world.rank()).isZero();
            returned.await();
          }
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  @Test
  void aWorkerThatDiesFailsItsTaskAndTheOthersGoOn() {
    withPool(
        3,
        pool -> {
          assertThatThrownBy(pool.submit(() -> die())::get)
              .cause()
              .isInstanceOfSatisfying(
                  MpiException.class,
                  e -> assertThat(e.kind()).isEqualTo(MpiException.Kind.PEER_LOST));
          assertThat(pool.map(item -> -item, List.of(1, 2, 3))).containsExactly(-1, -2, -3);

          assertThatThrownBy(pool.submit(() -> die())::get).hasCauseInstanceOf(MpiException.class);
          for (int i = 0; i < 3; i++) {
            assertThatThrownBy(pool.submit(() -> 1)::get)
                .hasMessageContaining("all of its workers");
          }
        });
  }

  @Test
  void aWorkerThatDiesWhileIdleCostsNoTask() {
    withPool(
        3,
        pool -> {
          Future<Integer> busy = pool.submit(BLOCKS);
          int idle = pool.submit(() -> rank()).get();
          RELEASED.release();
          busy.get();
          WORLDS.values().stream().filter(w -> w.rank() == idle).forEach(ThreadJobs::kill);
          assertThat(pool.map(_ -> rank(), List.of(1, 2, 3))).containsOnly(3 - idle);
        });
  }
}
