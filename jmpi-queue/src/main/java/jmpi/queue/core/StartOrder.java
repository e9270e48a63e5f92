package jmpi.queue.core;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order in which waiting jobs start: by priority, then by arrival. So that a stream of urgent
 * jobs cannot hold another back for ever, the oldest comes first once enough have passed it.
 */
final class StartOrder {
  static final int MOST_OVERTAKERS = 100;

  private final QueueState state;
  private @Nullable Job oldest;
  private int overtakers;

  StartOrder(QueueState state) {
    this.state = state;
  }

  /**
   * A job that all usable hosts together could not hold is left out, or it would block the rest.
   */
  Iterable<Policy.Waiting> within(int capacity) {
    Job first = fitting(state.waitingByArrival.stream(), capacity).findFirst().orElse(null);
    oldest = first;
    return () -> {
      Stream<Job> jobs = state.waitingByPriority.stream();
      if (first != null && overtakers >= MOST_OVERTAKERS) {
        jobs = Stream.concat(Stream.of(first), jobs.filter(job -> job.id != first.id));
      }
      return fitting(jobs, capacity)
          .map(job -> new Policy.Waiting(job.id, job.spec.sizes()))
          .iterator();
    };
  }

  private static Stream<Job> fitting(Stream<Job> jobs, int capacity) {
    return jobs.filter(job -> job.spec.sizes().startOn(capacity) > 0);
  }

  void starts(Job job) {
    if (job.equals(oldest)) {
      oldest = null;
      overtakers = 0;
    } else if (oldest != null) {
      overtakers++;
    }
  }
}
