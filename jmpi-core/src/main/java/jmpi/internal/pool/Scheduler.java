package jmpi.internal.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.TaskPool;
import org.jspecify.annotations.Nullable;

/**
 * The manager's side of a {@link TaskPool}: the JDK's pool with a thread for each worker, whose
 * tasks are remote calls. So the queue, the shutdown and the bulk methods are the JDK's.
 */
public final class Scheduler extends ThreadPoolExecutor implements TaskPool {
  /** How long a manager's exception waits for tasks that are slow to notice their interrupt. */
  private static final long GRACE_SECONDS = 2;

  private final Workers workers;
  private final Set<RemoteFuture<?>> unfinished = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private Scheduler(Workers workers) {
    super(
        Math.max(workers.count(), 1),
        Math.max(workers.count(), 1),
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        Thread.ofPlatform().name("task-pool-", 1).daemon().factory());
    this.workers = workers;
    // Now, so that they inherit this rank's class loader and not that of whoever submits.
    prestartAllCoreThreads();
  }

  public static <X extends Exception> void run(Communicator communicator, Manager<X> manager)
      throws X {
    // Unlike a duplicate, this copies none of the program's attributes.
    Communicator ranks = communicator.split(0, 0);
    ranks.labels().setName("task pool");
    if (ranks.rank() != Protocol.MANAGER) {
      try (ranks) {
        new Worker(ranks).run();
      }
      return;
    }
    Scheduler pool = new Scheduler(new Workers(ranks));
    try {
      manager.run(pool);
    } catch (Throwable thrown) {
      pool.shutdownNow();
      pool.stopped.completeOnTimeout(false, GRACE_SECONDS, TimeUnit.SECONDS).join();
      throw thrown;
    }
    pool.close();
  }

  /** Static, so that the task holds nothing but these two. */
  public static <T extends @Nullable Object, R extends @Nullable Object> Task<R> application(
      Mapper<? super T, ? extends R> function, T item) {
    return () -> function.apply(item);
  }

  @Override
  public void execute(Runnable task) {
    // A completion service, as within invokeAny, wraps the future that newTaskFor gave it.
    if (task instanceof RemoteFuture
        || task.getClass().getEnclosingClass() == ExecutorCompletionService.class) {
      super.execute(task);
      return;
    }
    RunnableFuture<Boolean> future = newTaskFor(task, true);
    if (future.state() == Future.State.FAILED) {
      throw new RejectedExecutionException(future.exceptionNow());
    }
    super.execute(
        () -> {
          future.run();
          if (future.state() == Future.State.FAILED) {
            // Nobody holds the future, so this goes to the handler of uncaught exceptions.
            throw new CompletionException(future.exceptionNow());
          }
        });
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    List<Runnable> queued = new ArrayList<>();
    getQueue().drainTo(queued);
    // Before the threads are interrupted, which would fail some tasks and not cancel them.
    unfinished.forEach(future -> future.cancel(true));
    workers.interruptAll();
    super.shutdownNow();
    for (Runnable task : queued) {
      if (task instanceof Future<?> wrapper) {
        wrapper.cancel(false);
      }
    }
    return queued;
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    RemoteCall call = new RemoteCall(workers);
    @SuppressWarnings("unchecked") // The worker returns what the task returns.
    Callable<T> typed = (Callable<T>) call;
    return new RemoteFuture<>(call, typed).of(Objects.requireNonNull(task));
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    RemoteCall call = new RemoteCall(workers);
    Callable<T> thenResult =
        () -> {
          call.call();
          return result;
        };
    return new RemoteFuture<>(call, thenResult).of(withoutResult(Objects.requireNonNull(task)));
  }

  @Override
  protected void terminated() {
    workers.stop();
    stopped.complete(true);
  }

  private static Task<Boolean> withoutResult(Runnable task) {
    return () -> {
      task.run();
      return true;
    };
  }

  private final class RemoteFuture<T> extends FutureTask<T> {
    private final RemoteCall call;

    RemoteFuture(RemoteCall call, Callable<T> body) {
      super(body);
      this.call = call;
    }

    /** Copies the task as it is now, or fails. */
    RemoteFuture<T> of(Callable<?> task) {
      try {
        call.load(Protocol.encode(task));
        unfinished.add(this);
      } catch (RuntimeException e) {
        String advice =
            "cannot send a task to a worker: it must be Serializable, as a lambda of type"
                + " TaskPool.Task is, and so must all that it captures: ";
        setException(new MpiException(MpiException.Kind.TYPE, advice + e.getMessage(), e));
      }
      return this;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      boolean cancelled = super.cancel(mayInterrupt);
      if (cancelled && mayInterrupt) {
        call.interrupt();
      }
      return cancelled;
    }

    @Override
    protected void done() {
      unfinished.remove(this);
    }
  }
}
