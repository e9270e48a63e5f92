package jmpi.launcher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.launcher.control.JobSocket;
import jmpi.launcher.job.Agents;
import jmpi.launcher.job.Resources;
import jmpi.launcher.job.RunningJob;
import jmpi.launcher.job.Terminal;
import jmpi.launcher.job.TimeLimit;
import jmpi.launcher.lifecycle.Elasticity;
import jmpi.launcher.lifecycle.Loss;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.spi.Placement;
import org.jspecify.annotations.Nullable;

/** Runs a job to its end, which with --restart may take several runs. */
final class Launch {
  /** Makes the agents of one run. */
  interface AgentsMaker {
    Agents make(String runId, List<Placement> placements, Map<String, String> settings);
  }

  private final String id;
  private final ElasticOptions options;
  private final Elasticity elasticity;
  private final Resources resources;
  private final TimeLimit limit;
  private final Terminal terminal;
  private final AgentsMaker agents;
  private final Optional<ProfileFolder> profile;
  private final long deadlockMillis;
  private final List<String> forwardedSignals;
  private @Nullable RunningJob job;
  private boolean signalled;

  Launch(
      String id,
      Segment first,
      Resources resources,
      TimeLimit limit,
      Terminal terminal,
      AgentsMaker agents,
      Optional<ProfileFolder> profile) {
    this.profile = profile;
    this.id = id;
    this.resources = resources;
    this.limit = limit;
    this.terminal = terminal;
    this.agents = agents;
    options = first.elastic;
    deadlockMillis = first.job.deadlockMillis();
    forwardedSignals = first.job.signals.forwarded();
    long hostsMillis = options.hostsMillis(first.hosts.discovers());
    elasticity = new Elasticity(options.sizes(), options.survive, hostsMillis);
  }

  /**
   * Gives the exit status.
   *
   * @param command the program and its arguments, as jmpirun list shows them
   */
  int run(List<Placement> first, List<String> command) throws InterruptedException {
    Restarts restarts =
        options.restarts == 0 ? null : new Restarts(options, id, resources.hosts(), terminal);
    RunningJob running = prepare(id, first, restarts == null ? Map.of() : restarts.settings());
    try (JobSocket socket = new JobSocket(id, command, running, this::mentionIfMalleable)) {
      int status = running.run();
      List<Placement> placements = first;
      while (restarts != null) {
        Optional<Loss> loss = running.loss();
        List<Placement> before = placements;
        placements =
            loss.isEmpty() ? List.of() : limit.awaitHosts(() -> restarts.after(loss.get(), before));
        if (placements.isEmpty()) {
          restarts.ended(status);
          break;
        }
        // Files go by the id, and the last run's agents may still be removing theirs.
        running = prepare(id + "r" + restarts.count(), placements, restarts.settings());
        socket.follow(running);
        status = running.run();
      }
      return status;
    }
  }

  private synchronized RunningJob prepare(
      String runId, List<Placement> placements, Map<String, String> forRestarts) {
    Map<String, String> settings = new HashMap<>(forRestarts);
    // A spawned world finds its checkpoint by this.
    settings.put("start.ranks", Integer.toString(placements.size()));
    job =
        new RunningJob(
            agents.make(runId, placements, settings), limit, resources, elasticity, deadlockMillis);
    job.forward(forwardedSignals);
    if (profile.isPresent()) {
      job.profileInto(profile.get());
    }
    if (signalled) {
      job.signal();
    }
    return job;
  }

  private void mentionIfMalleable(String problem) {
    if (options.hasRange()) {
      terminal.say(problem);
    }
  }

  /** Cuts short the grace period of a job that is ending. Any thread may call it. */
  synchronized void kill() {
    if (job != null) {
      job.kill();
    }
  }

  /** Ends the job because jmpirun has been told to end. Any thread may call it. */
  synchronized void signal() {
    signalled = true;
    if (job != null) {
      job.signal();
    }
  }
}
