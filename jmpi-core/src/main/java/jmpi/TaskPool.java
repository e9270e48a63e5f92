package jmpi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import jmpi.internal.pool.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose workers are ranks, like those of {@code mpi4py.futures}. Rank 0 submits tasks,
 * and each goes to the next rank that is idle, which balances tasks of uneven length.
 *
 * {@snippet :
 * TaskPool.run(world, pool -> {
 *   Future<Long> primes = pool.submit(() -> countPrimes(1_000_000));
 *   System.out.println(primes.get());
 * });
 * }
 *
 * <p>Tasks and their results travel by Java serialisation, and a task is copied as it is submitted.
 * The methods here make a lambda serialisable; for those of {@link ExecutorService}, declare it as
 * a {@link Task}. A future fails with what its task threw, which has the worker's stack trace, or
 * with an {@link MpiException} if its task or result cannot be sent or its worker is lost.
 *
 * <p>{@code cancel(true)} interrupts a task on its worker. {@link #shutdownNow} cancels every task
 * that has not finished.
 */
public sealed interface TaskPool extends ExecutorService permits Scheduler {
  /** What rank 0 does with a pool. */
  @FunctionalInterface
  interface Manager<X extends Exception> {
    /** Submits tasks, and uses their results. */
    void run(TaskPool pool) throws X;
  }

  /** A task with a result. */
  @FunctionalInterface
  interface Task<T extends @Nullable Object> extends Callable<T>, Serializable {}

  /** A task without a result. */
  @FunctionalInterface
  interface Action extends Runnable, Serializable {}

  /** A function for {@link #map}. */
  @FunctionalInterface
  interface Mapper<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    /** The result for one item. */
    R apply(T item) throws Exception;
  }

  /**
   * Collective: rank 0 runs the manager, and the other ranks run its tasks, one at a time. On a
   * communicator of one rank, a thread of the pool runs them.
   *
   * <p>Once the manager has returned and all tasks have finished, this returns on every rank. If
   * the manager throws, the tasks are cancelled, and rank 0 throws the same.
   */
  static <X extends Exception> void run(Communicator communicator, Manager<X> manager) throws X {
    Scheduler.run(communicator, manager);
  }

  /** As {@link #submit(Callable)}, for a lambda. */
  default <T extends @Nullable Object> Future<T> submit(Task<T> task) {
    return submit((Callable<T>) task);
  }

  /** As {@link #submit(Runnable)}, for a lambda. */
  default Future<?> submit(Action task) {
    return submit((Runnable) task);
  }

  /** As {@link #execute(Runnable)}, for a lambda. A task that cannot be sent is rejected. */
  default void execute(Action task) {
    execute((Runnable) task);
  }

  /**
   * Applies a function to each item as a task of its own, and returns the results in the items'
   * order.
   *
   * @throws ExecutionException of the first item that fails, whereupon the rest are cancelled
   */
  default <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Mapper<? super T, ? extends R> function, Collection<T> items)
      throws InterruptedException, ExecutionException {
    List<Future<R>> futures = new ArrayList<>();
    try {
      for (T item : items) {
        futures.add(submit(Scheduler.application(function, item)));
      }
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } finally {
      // The last first, or a worker that one cancellation frees would start the next task.
      futures.reversed().forEach(future -> future.cancel(true));
    }
  }
}
