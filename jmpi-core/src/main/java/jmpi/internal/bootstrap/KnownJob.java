package jmpi.internal.bootstrap;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

  /** jmpirun's value, or else this process's own, or else jmpirun's default. */
  Optional<String> setting(String name) {
    if (name.equals("tcp.bind.auto")) {
      return Optional.of(Boolean.toString(chosenSetting("tcp.bind") == null));
    }
    String chosen = chosenSetting(name);
    return Optional.ofNullable(
        chosen != null ? chosen : get().settings().get(JobDescription.DEFAULT.concat(name)));
  }

  private @Nullable String chosenSetting(String name) {
    Map<String, String> given = get().settings();
    String own = Jobs.ownSetting(name);
    boolean yields =
        own != null && own.isBlank() && given.containsKey(JobDescription.DEFAULT.concat(name));
    return given.containsKey(name) ? given.get(name) : yields ? null : own;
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
