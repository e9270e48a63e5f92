package jmpi.launcher.lifecycle;

import java.util.List;
import java.util.Objects;
import jmpi.internal.control.Program;
import jmpi.internal.control.ResizeOffer;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/** Resizes a job when its hostfile or discovery script gives other hosts. */
final class HostFollower {
  private static final int FIRST_RETRY_READS = 5;
  private static final int MOST_RETRY_READS = 300;

  private final Hosts agents;
  private final Resizer resizer;
  private final Effects effects;
  private String source = "";
  private int readsBetweenRetries = FIRST_RETRY_READS;
  private int readsUntilRetry;
  private @Nullable Attempt latest;
  private String lastComplaint = "";

  HostFollower(Hosts agents, Resizer resizer, Effects effects) {
    this.agents = agents;
    this.resizer = resizer;
    this.effects = effects;
  }

  /** An unchanged list is tried again now and then, since a new host may be slow to come up. */
  void read(Event.HostsRead read) {
    source = read.source();
    if (read.changed()) {
      readsBetweenRetries = FIRST_RETRY_READS;
      lastComplaint = "";
    } else if (readsUntilRetry > 0 && --readsUntilRetry == 0) {
      readsBetweenRetries = Math.min(2 * readsBetweenRetries, MOST_RETRY_READS);
    } else {
      return;
    }
    effects.add(new Effect.AvoidNone());
    follow();
  }

  private void follow() {
    readsUntilRetry = 0;
    if (resizer.sizes().isPresent()) {
      latest = new Attempt();
      resizer.submit(latest);
    }
  }

  /** Lets a size that somebody has asked for stand until the hosts change again. */
  void standBack() {
    latest = null;
    readsUntilRetry = 0;
  }

  void complain(String message) {
    if (!message.equals(lastComplaint)) {
      lastComplaint = message;
      effects.say(message);
    }
  }

  private final class Attempt implements ResizeRequest {
    private final int avoidancesBefore = agents.avoidances();
    private NewRanks.@Nullable Supply supply;

    @Override
    public PlacementOrder order(List<Host> hosts, SizeRules sizes, Program program) {
      return new PlacementOrder.ForHosts(hosts, sizes, program);
    }

    @Override
    public void placed(NewRanks placed) {
      supply = placed.supply();
    }

    @Override
    public void fulfilled(ResizeOffer change) {
      change.summary().ifPresent(summary -> effects.say(summary + ", to follow " + source));
      NewRanks.Supply had = Objects.requireNonNull(supply);
      if (change.members().size() > had.slots()) {
        complain(
            "the slots of %s, %d, are too few; the job stays at its least size, %d"
                .formatted(source, had.slots(), change.members().size()));
      }
      if (equals(latest) && had.anyAvoided()) {
        readsUntilRetry = readsBetweenRetries;
      }
    }

    @Override
    public void refused(String reason) {
      if (!equals(latest) || resizer.sizes().isEmpty()) {
        return;
      }
      complain("cannot follow " + source + " yet: " + reason);
      if (agents.avoidances() > avoidancesBefore) {
        follow(); // The other hosts may do.
      } else {
        readsUntilRetry = readsBetweenRetries;
      }
    }
  }
}
