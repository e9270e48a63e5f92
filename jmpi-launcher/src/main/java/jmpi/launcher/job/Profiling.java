package jmpi.launcher.job;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jmpi.internal.control.FieldReader;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.ToAgent;
import jmpi.internal.profile.ProfileCodec;
import jmpi.internal.profile.RankProfile;
import jmpi.launcher.observe.JobObserver;
import jmpi.launcher.observe.ObservedJob;
import jmpi.launcher.profile.HostClock;
import jmpi.launcher.profile.JobProfile;
import jmpi.launcher.profile.ProfileFolder;
import jmpi.launcher.profile.Rank;

/** Collects the ranks' profiles and their hosts' clocks while a job runs. */
final class Profiling implements JobObserver {
  /** Ranks are asked now and then, since one that is killed cannot report at its end. */
  private static final long FIRST_ASK_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long MAX_ASK_GAP_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final long CLOCK_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Questions that follow each other at once find every thread on the way awake. */
  private static final int CLOCK_TRIPS = 8;

  private final Agents agents;
  private final ObservedJob job;
  private final ProfileFolder folder;
  private final Map<Integer, RankProfile> profiles = new HashMap<>();
  private final Map<Integer, HostClock> clocks = new HashMap<>();
  private final Map<Integer, Long> clockAsked = new HashMap<>();
  private final long start = System.nanoTime();
  private long nextAsk = FIRST_ASK_NANOS;

  Profiling(Agents agents, ObservedJob job, ProfileFolder folder) {
    this.agents = agents;
    this.job = job;
    this.folder = folder;
  }

  @Override
  public String topic() {
    return RankProfile.TOPIC;
  }

  @Override
  public void received(int rank, byte[] data) throws ProtocolException {
    profiles.put(rank, ProfileCodec.read(new FieldReader(data)));
  }

  @Override
  public void tick() {
    long elapsed = System.nanoTime() - start;
    if (elapsed > nextAsk) {
      nextAsk = elapsed + Math.min(elapsed, MAX_ASK_GAP_NANOS);
      job.askAll(topic(), new byte[0]);
    }
    for (int host = 0; host < agents.count(); host++) {
      boolean due = elapsed - clockAsked.getOrDefault(host, -CLOCK_GAP_NANOS) >= CLOCK_GAP_NANOS;
      if (due && !agents.host(host).local() && agents.link(host).isUp()) {
        clockAsked.put(host, elapsed);
        askTime(host, CLOCK_TRIPS);
      }
    }
  }

  private void askTime(int host, int trips) {
    agents.send(host, new ToAgent.AskTime(trips - 1, System.nanoTime()));
  }

  void timeTold(int host, FromAgent.Time time) {
    clock(host).add(time.askedNanos(), time.hostNanos(), System.nanoTime());
    if (time.tripsLeft() > 0) {
      askTime(host, time.tripsLeft());
    }
  }

  private HostClock clock(int host) {
    return clocks.computeIfAbsent(host, _ -> new HostClock());
  }

  /**
   * Writes what there is, and returns false if that failed.
   *
   * @param failure why the job failed, or empty
   */
  boolean write(String failure, Consumer<String> tell) {
    if (profiles.isEmpty()) {
      boolean used = !job.stages().isEmpty();
      folder.explainAbsence(used ? "no rank sent one" : "no rank called init", tell);
      return true;
    }
    List<Rank> ranks = new ArrayList<>();
    profiles.forEach(
        (rank, profile) -> {
          int host = agents.hostOf(rank);
          ranks.add(new Rank(rank, agents.host(host).name(), clock(host), profile));
        });
    List<Integer> missing =
        job.stages().keySet().stream().filter(rank -> !profiles.containsKey(rank)).toList();
    String cause = failure.lines().findFirst().orElse("");
    return folder.write(new JobProfile(folder.command(), cause, ranks, missing), tell);
  }
}
