package jmpi.launcher.hosts;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jmpi.launcher.spi.LaunchException;

/** Asks something about many hosts in the time that one takes. */
final class AllAtOnce {
  interface Question<K, V> {
    V about(K subject) throws InterruptedException;
  }

  private AllAtOnce() {}

  /** The answer about each subject. The first failure is thrown without waiting for the rest. */
  static <K, V> Map<K, V> ask(Collection<K> subjects, Question<K, V> question) {
    // Name look-ups block in the C library, which would hold up virtual threads.
    ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    try {
      var answers = new ExecutorCompletionService<Map.Entry<K, V>>(threads);
      for (K subject : subjects) {
        var _ = answers.submit(() -> Map.entry(subject, question.about(subject)));
      }
      Map<K, V> result = new HashMap<>();
      for (int i = 0; i < subjects.size(); i++) {
        Map.Entry<K, V> answer = answers.take().get();
        result.put(answer.getKey(), answer.getValue());
      }
      return result;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LaunchException.failure("interrupted while waiting for hosts");
    } finally {
      threads.shutdownNow();
    }
  }
}
