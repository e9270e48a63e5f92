package jmpi.launcher.job;

import java.util.List;
import java.util.Map;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * Resizes a job when its hostfile or discovery script gives other hosts. A list counts once it has
 * been read twice running, since a file may be caught half written.
 */
final class HostFollower {
  private static final int FIRST_RETRY_LOOKS = 5;
  private static final int MOST_RETRY_LOOKS = 300;

  private final Agents agents;
  private final HostPool pool;
  private final Resizer resizer;
  private final Thread thread;
  private int looksBetweenRetries = FIRST_RETRY_LOOKS;
  private int looksUntilRetry;
  private @Nullable Following latest;
  private String lastComplaint = "";

  HostFollower(Agents agents, HostPool pool, Resizer resizer, long intervalMillis) {
    this.agents = agents;
    this.pool = pool;
    this.resizer = resizer;
    thread = Daemons.start("jmpi-hosts", () -> watch(intervalMillis));
  }

  private void watch(long intervalMillis) throws InterruptedException {
    List<HostEntry> seen = List.of();
    String problem = "";
    while (true) {
      Thread.sleep(intervalMillis);
      try {
        List<HostEntry> now = pool.read();
        boolean changed = now.equals(seen) && pool.adopt(now);
        seen = now;
        problem = "";
        agents.later(changed ? this::changed : this::retryIfDue);
      } catch (LaunchException e) {
        String message = e.getMessage() + "; the job keeps its hosts";
        if (message.equals(problem)) {
          agents.later(() -> complain(message));
        }
        seen = List.of();
        problem = message;
      }
    }
  }

  private void changed() {
    looksBetweenRetries = FIRST_RETRY_LOOKS;
    lastComplaint = "";
    pool.forgive();
    follow();
  }

  /** A host that has just been listed may take a while to come up. */
  private void retryIfDue() {
    if (looksUntilRetry > 0 && --looksUntilRetry == 0) {
      looksBetweenRetries = Math.min(2 * looksBetweenRetries, MOST_RETRY_LOOKS);
      pool.forgive();
      follow();
    }
  }

  private void follow() {
    looksUntilRetry = 0;
    if (resizer.sizes().isPresent()) {
      latest = new Following();
      resizer.submit(latest);
    }
  }

  /** Lets a size that somebody has asked for stand until the hosts change again. */
  void standBack() {
    latest = null;
    looksUntilRetry = 0;
  }

  void stop() {
    thread.interrupt();
  }

  private void complain(String message) {
    if (!message.equals(lastComplaint)) {
      lastComplaint = message;
      agents.terminal().say(message);
    }
  }

  private final class Following implements ResizeRequest {
    private volatile int shunned;
    private volatile long slots;

    @Override
    public Reseating plan(
        List<Host> seats, SizeRules sizes, HostPool hosts, Map<Host, Integer> busy) {
      Capacity capacity = hosts.capacity().withoutShunnedBut(seats);
      shunned = hosts.shunned().size();
      slots = capacity.slots();
      return Reseating.toHosts(seats, sizes, capacity);
    }

    @Override
    public void fulfilled(List<Integer> previous, List<Integer> members) {
      if (!previous.equals(members)) {
        String change =
            previous.size() == members.size()
                ? "moved ranks"
                : "resized from %d to %d ranks".formatted(previous.size(), members.size());
        agents.terminal().say(change + ", to follow " + pool.source());
      }
      if (members.size() > slots) {
        complain(
            "the slots of %s, %d, are too few; the job stays at its least size, %d"
                .formatted(pool.source(), slots, members.size()));
      }
      if (equals(latest) && shunned > 0) {
        looksUntilRetry = looksBetweenRetries;
      }
    }

    @Override
    public void refused(String reason) {
      if (!equals(latest) || resizer.sizes().isEmpty()) {
        return;
      }
      complain("cannot follow " + pool.source() + " yet: " + reason);
      if (pool.shunned().size() > shunned) {
        agents.later(HostFollower.this::follow); // The other hosts may do.
      } else {
        looksUntilRetry = looksBetweenRetries;
      }
    }
  }
}
