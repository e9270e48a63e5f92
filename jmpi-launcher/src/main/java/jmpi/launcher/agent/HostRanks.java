package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobDescription;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.World;
import jmpi.internal.profile.RankProfile;
import jmpi.launcher.protocol.DebugRequest;
import jmpi.launcher.protocol.OpenFiles;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The ranks of one host, from their start to their end. It runs on the agent's event loop. */
final class HostRanks implements ControlPort.Listener {
  /** How long a rank that is already leaving gets, since its exit status is wanted. */
  private static final long LEAVING_GRACE_MILLIS = 1200;

  private static final long GRACE_CHECK_MILLIS = 25;

  /** How long the last frames of a rank that succeeded, or failed, are waited for. */
  private static final long CHANNEL_END_MILLIS = 5000;

  private static final long FAILED_CHANNEL_END_MILLIS = 200;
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

  private record Unstarted(JobPlan plan, RankLaunch launch) {}

  private final Upstream upstream;
  private final EventLoop loop;
  private final Listener agent;
  private final Map<Integer, LocalRank> ranks = new ConcurrentHashMap<>();
  private final List<RankProcess> processes = new ArrayList<>();
  private final Queue<Unstarted> unstarted = new ArrayDeque<>();
  private final ControlPort port;
  private final Watchdog watchdog;
  private final RankInput input;
  private @Nullable DebugPort debugPort;
  private boolean profiled;
  private int undrained;
  private boolean takingCensus;
  private boolean allClosed;
  private boolean stopping;
  private long killAtNanos;
  private boolean ended;

  HostRanks(String jobId, Upstream upstream, EventLoop loop, Listener agent) throws IOException {
    this.upstream = upstream;
    this.loop = loop;
    this.agent = agent;
    port = new ControlPort(jobId, ranks, this);
    watchdog = new Watchdog(jobId);
    input = new RankInput(upstream);
  }

  /**
   * Starts a world's processes, one an event, so that a failure meanwhile is dealt with at once.
   */
  void start(Assignment assignment, boolean insideJmpirun) throws IOException {
    JobPlan plan = assignment.plan();
    profiled = plan.job().settings().containsKey(RankProfile.SETTING);
    List<Integer> others = new ArrayList<>();
    for (LocalRank rank : ranks.values()) {
      if (!rank.released && !rank.exitReported) {
        others.add(rank.number);
      }
    }
    try {
      provideFiles(assignment, insideJmpirun);
      Map<Integer, String> options = awaitDebugger(assignment);
      for (RankLaunch launch : RankLaunch.of(assignment, others, port.ticket(), options)) {
        if (insideJmpirun) {
          RankInput.inheritIfSoleReader(plan, launch);
        }
        launch.builder().redirectErrorStream(plan.supervision().mergesErrors());
        launch.ranks().forEach(rank -> ranks.put(rank, new LocalRank(rank, plan.world().first())));
        unstarted.add(new Unstarted(plan, launch));
        report(launch.ranks().getFirst(), launch.binding().report());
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

  private void provideFiles(Assignment assignment, boolean insideJmpirun) {
    JobPlan plan = assignment.plan();
    List<Integer> here = plan.ranksOn(assignment.host());
    Set<Integer> jvms = new HashSet<>();
    for (int rank : here) {
      jvms.add(plan.job().jvmOfRank().get(rank));
    }
    String transport = plan.job().settings().get("transport");
    boolean onlyTcp = "tcp".equals(transport) || "ofi".equals(transport);
    Optional<String> notice =
        OpenFiles.provide(
            jvms.size(),
            here.size(),
            insideJmpirun ? plan.job().hostNames().size() - 1 : 0,
            plan.size() - (onlyTcp ? 1 : here.size()));
    if (notice.isPresent() && !here.isEmpty()) {
      byte[] text = new FieldWriter().text(notice.get()).toBytes();
      upstream.send(new Frame(FrameKind.NOTICE, here.getFirst(), text));
    }
  }

  /** If a rank that is to start here is to be debugged, gives the option that its JVM needs. */
  private Map<Integer, String> awaitDebugger(Assignment assignment) throws IOException {
    JobPlan plan = assignment.plan();
    DebugRequest request = DebugRequest.in(plan.job().settings()).orElse(null);
    if (request == null || !plan.ranksOn(assignment.host()).contains(request.rank())) {
      return Map.of();
    }
    debugPort = new DebugPort(request, plan.programOf(request.rank()), upstream);
    return Map.of(request.rank(), debugPort.jvmOption());
  }

  private void report(int rank, String line) {
    if (!line.isEmpty()) {
      upstream.send(new Frame(FrameKind.ERR, rank, (line + "\n").getBytes(UTF_8)));
    }
  }

  private void startNext() {
    if (!stopping && !unstarted.isEmpty()) {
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
    FieldWriter body = job.write(new FieldWriter());
    Frame update = Frame.of(FrameKind.UPDATE, body);
    Frame welcome = Frame.of(FrameKind.WELCOME, world.write(body));
    for (LocalRank rank : ranks.values()) {
      rank.outbox.send(world.contains(rank.number) ? welcome : update);
    }
  }

  /** Takes a frame from jmpirun. One that names no rank is for all. */
  void take(Frame frame) throws IOException {
    LocalRank named = ranks.get(frame.rank());
    if (frame.kind() == FrameKind.INPUT) {
      input(frame.body());
    } else if (frame.kind() == FrameKind.SIGNAL) {
      RankProcess.signal(frame.fields().text(), processes);
    } else if (frame.kind() == FrameKind.CLOCK) {
      upstream.send(
          Frame.of(FrameKind.CLOCK, new FieldWriter().bytes(frame.body()).wide(System.nanoTime())));
    } else if (frame.kind() == FrameKind.DEBUGGER) {
      return; // It concerns only the heartbeat.
    } else if (frame.kind() == FrameKind.RANK_ADDRESSES) {
      for (LocalRank rank : ranks.values()) {
        if (rank.world == frame.rank()) {
          rank.outbox.send(frame);
        }
      }
    } else if (frame.rank() == Frame.NO_RANK) {
      ranks.values().forEach(rank -> rank.outbox.send(frame));
      allClosed |= frame.kind() == FrameKind.ALL_CLOSED;
      endIfOver();
    } else if (named != null && frame.kind() == FrameKind.DISMISS) {
      dismiss(named);
    } else if (named != null) {
      named.released |= frame.kind() == FrameKind.ALL_CLOSED;
      named.outbox.send(frame);
    }
  }

  private void dismiss(LocalRank rank) {
    rank.released = true;
    unstarted.removeIf(next -> next.launch().ranks().contains(rank.number));
    processes.stream()
        .filter(process -> process.ranks().contains(rank.number))
        .forEach(RankProcess::kill);
  }

  /** Ranks start one an event, and input must reach the last of them too. */
  private void input(byte[] bytes) {
    if (unstarted.isEmpty()) {
      input.take(bytes);
    } else if (!stopping) {
      loop.post(() -> input(bytes));
    }
  }

  @Override
  public void connected(LocalRank rank) {
    loop.post(() -> rank.connected = true);
  }

  @Override
  public void received(LocalRank rank, Frame frame) throws InterruptedException {
    if (frame.kind() == FrameKind.OUT || frame.kind() == FrameKind.ERR) {
      upstream.sendOutput(frame);
    } else {
      loop.post(() -> handle(rank, frame));
    }
  }

  private void handle(LocalRank rank, Frame frame) throws ProtocolException {
    switch (frame.kind()) {
      case JOIN -> {
        frame.fields().texts().forEach(watchdog::watchFolder);
        rank.joined = true;
      }
      case CLOSED -> rank.closed = true;
      case EXITED -> rank.exitReported = true;
      case DECLARE -> {
        if (frame.fields().flag()) {
          agent.checkpoints();
        }
      }
      default -> {} // jmpirun refuses what a rank may not send.
    }
    upstream.send(frame);
  }

  @Override
  public void disconnected(LocalRank rank) {
    loop.post(
        () -> {
          rank.connected = false;
          if (rank.joined && !rank.closed && !rank.exitReported && !stopping) {
            rank.left = true;
            upstream.send(new Frame(FrameKind.LEFT, rank.number, new byte[0]));
            loop.after(LEAVING_GRACE_MILLIS, () -> dismissIfJobGoesOn(rank));
          }
          rank.afterChannelEnds.run();
        });
  }

  private void dismissIfJobGoesOn(LocalRank rank) {
    if (!stopping) {
      dismiss(rank);
    }
  }

  private void exited(RankProcess process, int status, JobPlan plan) {
    watchdog.forget(process.process());
    boolean threads = plan.runsAsThreads(process.ranks().getFirst());
    if (threads && status != 0 && !stopping && !process.recordsCache()) {
      // Ranks that are threads may all have reported success before their JVM fails.
      sendExit(process.ranks().getFirst(), status, false);
    }
    for (int number : process.ranks()) {
      LocalRank rank = Objects.requireNonNull(ranks.get(number));
      Runnable report = () -> reportExit(rank, status, process.wasKilled());
      if (rank.connected && (!stopping || profiled)) {
        // Its last frames say whether it closed. A script's child may hold the channel open.
        rank.afterChannelEnds = report;
        loop.after(status == 0 ? CHANNEL_END_MILLIS : FAILED_CHANNEL_END_MILLIS, report::run);
      } else {
        report.run();
      }
    }
  }

  private void reportExit(LocalRank rank, int status, boolean killed) {
    if (!rank.exitReported) {
      rank.exitReported = true;
      sendExit(rank.number, status, killed);
    }
    rank.afterChannelEnds = () -> {};
    rank.connected = false;
    endIfOver();
  }

  private void sendExit(int rank, int status, boolean killed) {
    byte[] body = new FieldWriter().number(status).flag(killed).toBytes();
    upstream.send(new Frame(FrameKind.EXITED, rank, body));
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
    killAtNanos = stopping && graceMillis > 0 && killAtNanos - killAt > 0 ? killAtNanos : killAt;
    if (stopping) {
      return;
    }
    stopping = true;
    ranks.values().forEach(rank -> rank.outbox.send(Frame.of(FrameKind.STOP)));
    ranks.values().forEach(rank -> loop.post(rank.afterChannelEnds::run));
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
    return Objects.requireNonNull(ranks.get(process.ranks().getFirst())).left;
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
    if (!ended) {
      loop.after(GRACE_CHECK_MILLIS, () -> killWhenDue(killLeavingAtNanos));
    }
  }

  private boolean isGraceOver() {
    return System.nanoTime() - killAtNanos >= 0;
  }

  /** Not before the job is over, which may yet start more ranks here. */
  private void endIfOver() {
    if (ended || undrained > 0 || !(stopping || (allClosed && unstarted.isEmpty()))) {
      return;
    }
    boolean reported =
        processes.stream()
            .flatMap(process -> process.ranks().stream())
            .map(ranks::get)
            .allMatch(rank -> rank.exitReported && !rank.connected);
    // A wrapper script ends at once on SIGTERM, while its JVM runs hooks.
    if (reported
        && !(stopping && !isGraceOver() && processes.stream().anyMatch(RankProcess::hasOrphans))) {
      ended = true;
      processes.forEach(RankProcess::kill);
      port.close();
      if (debugPort != null) {
        debugPort.close();
      }
      watchdog.close();
      agent.ended();
    }
  }
}
