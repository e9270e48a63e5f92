package jmpi.launcher.agent;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.internal.control.World;
import jmpi.internal.profile.RankProfile;
import jmpi.launcher.spi.LaunchException;

/**
 * The processes of one host's ranks, from their start to their end. It runs on the agent's event
 * loop.
 */
final class HostRanks implements RankChannels.Listener {
  /** How long a rank that is already leaving gets, since its exit status is wanted. */
  private static final long LEAVING_GRACE_MILLIS = 1200;

  private static final long GRACE_CHECK_MILLIS = 25;

  private static final long FIRST_CENSUS_MILLIS = 50;
  private static final long MAX_CENSUS_MILLIS = 5000;

  /** What the agent has to know. */
  interface Listener {
    void cannotStart(World world, LaunchException cause);

    /** A rank has said that it saves a checkpoint on SIGTERM. */
    void checkpoints();

    /** The job is over, and nothing of it is left on this host. */
    void ended();
  }

  private enum State {
    RUNNING,
    /** Every rank of the job has closed the library, so those here exit by themselves. */
    FINISHING,
    /** The ranks have had SIGTERM, and are killed when their grace period ends. */
    STOPPING,
    ENDED
  }

  private record Unstarted(JobPlan plan, RankLaunch launch) {}

  private final Upstream upstream;
  private final EventLoop loop;
  private final Listener agent;

  private final List<RankProcess> processes = new ArrayList<>();
  private final Queue<Unstarted> unstarted = new ArrayDeque<>();
  private final RankChannels channels;
  private final WorldSetup setup;
  private final Watchdog watchdog;
  private final RankInput input;
  private State state = State.RUNNING;
  private boolean profiled;
  private int undrained;
  private boolean takingCensus;

  private long killAtNanos;

  HostRanks(String jobId, Upstream upstream, EventLoop loop, Listener agent) throws IOException {
    this.upstream = upstream;
    this.loop = loop;
    this.agent = agent;
    channels = new RankChannels(jobId, upstream, loop, this);
    setup = new WorldSetup(upstream, channels.ticket());
    watchdog = new Watchdog(jobId);
    input = new RankInput(upstream);
  }

  /**
   * Starts a world's processes, one an event, so that a failure meanwhile is dealt with at once.
   */
  void start(Assignment assignment, boolean insideJmpirun) throws IOException {
    JobPlan plan = assignment.plan();
    profiled = plan.job().settings().containsKey(RankProfile.SETTING);
    try {
      for (RankLaunch launch : setup.prepare(assignment, channels.staying(), insideJmpirun)) {
        launch.ranks().forEach(channels::expect);
        unstarted.add(new Unstarted(plan, launch));
      }
    } catch (LaunchException e) {
      agent.cannotStart(plan.world(), e);
    }
    startNext();
    if (!takingCensus && plan.programs().stream().anyMatch(program -> !program.java())) {
      takingCensus = true;
      takeCensus(FIRST_CENSUS_MILLIS);
    }
  }

  private void startNext() {
    if (!isStopping() && !unstarted.isEmpty()) {
      startProcess(unstarted.remove());
      loop.post(this::startNext);
    }
  }

  private void startProcess(Unstarted next) {
    RankProcess process;
    try {
      process = next.launch().start();
    } catch (LaunchException e) {
      agent.cannotStart(next.plan().world(), e);
      return;
    }
    watchdog.watch(process.process());
    processes.add(process);
    undrained++;
    input.started(next.plan(), process);
    process.watch(
        upstream,
        watchdog,
        status -> loop.post(() -> exited(process, status, next.plan())),
        () -> loop.post(this::drained));
  }

  /** Scripts start children and may end before them. */
  private void takeCensus(long delayMillis) {
    loop.after(
        delayMillis,
        () -> {
          processes.forEach(RankProcess::rememberDescendants);
          takeCensus(Math.min(2 * delayMillis, MAX_CENSUS_MILLIS));
        });
  }

  /** Lets a world's ranks past init, once the older ranks have been told of them. */
  void welcome(World world, JobDescription job) {
    channels.send(0, world.first(), new ToRank.Update(job));
    channels.send(world.first(), world.end(), new ToRank.Welcome(job, world));
  }

  void deliver(ToAgent.ForRanks addressed) {
    channels.send(addressed.first(), addressed.end(), addressed.message());
    if (addressed.message() instanceof ToRank.AllClosed && state == State.RUNNING) {
      state = State.FINISHING;
      endIfOver();
    }
  }

  void signal(String name) throws IOException {
    RankProcess.signal(name, processes);
  }

  /** Ends one rank's process at once. */
  void kill(int rank) {
    channels.release(rank);
    unstarted.removeIf(next -> next.launch().ranks().contains(rank));
    processes.stream().filter(process -> process.ranks().contains(rank)).forEach(RankProcess::kill);
    endIfOver();
  }

  /** Ranks start one an event, and input must reach the last of them too. */
  void input(byte[] bytes) {
    if (unstarted.isEmpty()) {
      input.take(bytes);
    } else if (!isStopping()) {
      loop.post(() -> input(bytes));
    }
  }

  @Override
  public void heard(FromRank message) {
    if (message instanceof FromRank.Joined joined) {
      joined.folders().forEach(watchdog::watchFolder);
    } else if (message instanceof FromRank.SafePointsBegan began && began.checkpoints()) {
      agent.checkpoints();
    }
  }

  @Override
  public void leaving(LocalRank rank) {
    if (!isStopping()) {
      rank.reach(LocalRank.State.EXITING);
      upstream.send(rank.number, new FromRank.Exiting());
      loop.after(LEAVING_GRACE_MILLIS, () -> killIfJobGoesOn(rank));
    }
  }

  private void killIfJobGoesOn(LocalRank rank) {
    if (!isStopping()) {
      kill(rank.number);
    }
  }

  @Override
  public void exitReported() {
    endIfOver();
  }

  private void exited(RankProcess process, int status, JobPlan plan) {
    watchdog.forget(process.process());
    boolean threads = plan.runsAsThreads(process.ranks().getFirst());
    if (threads && status != 0 && !isStopping() && !process.recordsCache()) {
      // Ranks that are threads may all have reported success before their JVM fails.
      upstream.send(process.ranks().getFirst(), new FromRank.Exited(status, false));
    }
    FromRank.Exited exit = new FromRank.Exited(status, process.wasKilled());
    for (int rank : process.ranks()) {
      channels.exited(channels.rank(rank), exit, !isStopping() || profiled);
    }
  }

  private void drained() {
    undrained--;
    endIfOver();
  }

  /**
   * Ends every rank, with SIGTERM at first. A later call may lengthen the grace period, or with 0
   * end it.
   */
  void stop(int graceMillis) {
    long killAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(graceMillis);
    killAtNanos =
        isStopping() && graceMillis > 0 && killAtNanos - killAt > 0 ? killAtNanos : killAt;
    if (isStopping()) {
      return;
    }
    state = State.STOPPING;
    channels.send(0, Integer.MAX_VALUE, new ToRank.Stop());
    channels.reportHeldExits();
    for (RankProcess process : processes) {
      if (isLeaving(process)) {
        process.rememberDescendants();
      } else {
        process.terminate();
      }
    }
    killWhenDue(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LEAVING_GRACE_MILLIS));
  }

  private boolean isLeaving(RankProcess process) {
    return channels.rank(process.ranks().getFirst()).state() == LocalRank.State.EXITING;
  }

  private boolean isStopping() {
    return state == State.STOPPING || state == State.ENDED;
  }

  private void killWhenDue(long killLeavingAtNanos) {
    if (isGraceOver()) {
      for (RankProcess process : processes) {
        if (!isLeaving(process) || System.nanoTime() - killLeavingAtNanos >= 0) {
          process.kill();
        }
      }
    }
    endIfOver();
    if (state != State.ENDED) {
      loop.after(GRACE_CHECK_MILLIS, () -> killWhenDue(killLeavingAtNanos));
    }
  }

  private boolean isGraceOver() {
    return System.nanoTime() - killAtNanos >= 0;
  }

  /** Not before the job is over, which may yet start more ranks here. */
  private void endIfOver() {
    boolean due = state == State.STOPPING || (state == State.FINISHING && unstarted.isEmpty());
    if (!due || undrained > 0) {
      return;
    }
    boolean reported =
        processes.stream()
            .flatMap(process -> process.ranks().stream())
            .map(channels::rank)
            .allMatch(rank -> rank.state() == LocalRank.State.EXITED && !rank.connected);
    // A wrapper script ends at once on SIGTERM, while its JVM runs hooks.
    if (reported
        && !(isStopping()
            && !isGraceOver()
            && processes.stream().anyMatch(RankProcess::hasOrphans))) {
      state = State.ENDED;
      processes.forEach(RankProcess::kill);
      channels.close();
      setup.close();
      watchdog.close();
      agent.ended();
    }
  }
}
