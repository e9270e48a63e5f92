package jmpi.internal.bootstrap;

import java.util.Objects;
import jmpi.internal.control.JobDescription;
import org.jspecify.annotations.Nullable;

/** The latest description of a job, which gains peers as worlds start. */
final class KnownJob {
  private volatile @Nullable JobDescription latest;

  synchronized void update(JobDescription description) {
    latest = description;
    notifyAll();
  }

  JobDescription get() {
    return Objects.requireNonNull(latest);
  }

  /** Waits for one that has this peer: a new rank's first call can overtake the news of it. */
  JobDescription having(int peer) {
    JobDescription known = get();
    return peer < known.hostOfRank().size() ? known : await(peer);
  }

  private synchronized JobDescription await(int peer) {
    boolean interrupted = false;
    while (peer >= get().hostOfRank().size()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return get();
  }
}
