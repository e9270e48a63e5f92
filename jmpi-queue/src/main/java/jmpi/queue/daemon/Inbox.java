package jmpi.queue.daemon;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jmpi.internal.text.CommandException;

/** The work that other threads hand to the one thread that may touch the queue's state. */
final class Inbox {
  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

  void later(Runnable task) {
    tasks.add(task);
  }

  /** Has the queue's thread answer, and gives the caller its result or its refusal. */
  <T> T ask(Supplier<T> question) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    later(
        () -> {
          try {
            answer.complete(question.get());
          } catch (CommandException e) {
            answer.completeExceptionally(e);
          }
        });
    try {
      return answer.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CommandException refusal ? refusal : e;
    }
  }

  /** Runs the tasks that are there, after waiting for at most so long for the first. */
  void run(long millis) throws InterruptedException {
    Runnable first = tasks.poll(millis, TimeUnit.MILLISECONDS);
    if (first != null) {
      List<Runnable> batch = new ArrayList<>(List.of(first));
      tasks.drainTo(batch);
      batch.forEach(Runnable::run);
    }
  }
}
