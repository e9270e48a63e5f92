package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ProtocolException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.launcher.binding.Binder;
import jmpi.launcher.protocol.Assignment;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.JobPlan;
import jmpi.launcher.spi.Binding;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The ranks of one host, from their start to their end. It runs on the agent's event loop. */
final class HostRanks implements ControlPort.Listener {
  /** How long shutdown hooks and traps get, after SIGTERM. */
  private static final long GRACE_MILLIS = 500;

  /** How long a rank that is already leaving gets, since its exit status is wanted. */
  private static final long LEAVING_GRACE_MILLIS = 1200;

  /** How long the last frames of a rank that succeeded, or failed, are waited for. */
  private static final long CHANNEL_END_MILLIS = 5000;

  private static final long FAILED_CHANNEL_END_MILLIS = 200;
  private static final long FIRST_CENSUS_MILLIS = 50;
  private static final long MAX_CENSUS_MILLIS = 5000;

  private record Unstarted(List<Integer> ranks, ProcessBuilder builder, Binding.Starter starter) {}

  private final Assignment assignment;
  private final JobPlan plan;
  private final Upstream upstream;
  private final EventLoop loop;
  private final Runnable onEnd;
  private final Map<Integer, LocalRank> ranks = new LinkedHashMap<>();
  private final List<RankProcess> processes = new ArrayList<>();
  private final Queue<Unstarted> unstarted = new ArrayDeque<>();
  private final ControlPort port;
  private final Watchdog watchdog;
  private @Nullable Frame welcome;
  private int undrained;
  private boolean stopping;
  private boolean ended;

  HostRanks(Assignment assignment, Upstream upstream, EventLoop loop, Runnable onEnd)
      throws IOException {
    this.assignment = assignment;
    this.upstream = upstream;
    this.loop = loop;
    this.onEnd = onEnd;
    plan = assignment.plan();
    plan.ranksOn(assignment.host()).forEach(rank -> ranks.put(rank, new LocalRank(rank)));
    port = new ControlPort(plan.job().id(), ranks, this);
    watchdog = new Watchdog(plan.job().id());
  }

  /** Starts the processes, one an event, so that a failure meanwhile is dealt with at once. */
  void start(boolean inheritInput) {
    List<Integer> all = List.copyOf(ranks.keySet());
    Map<Integer, List<Integer>> byJvm = new LinkedHashMap<>();
    for (int rank : all) {
      byJvm.computeIfAbsent(plan.job().jvmOfRank().get(rank), jvm -> new ArrayList<>()).add(rank);
    }
    List<List<Integer>> groups = List.copyOf(byJvm.values());
    List<Binding> bindings =
        plan.bindingPolicy().isEmpty()
            ? groups.stream().map(group -> Binding.NONE).toList()
            : Binder.bind(
                plan.bindingPolicy(),
                assignment.hostName(),
                groups.stream().map(List::getFirst).toList());
    for (int i = 0; i < groups.size(); i++) {
      RankCommand command = new RankCommand(assignment, groups.get(i), all);
      ProcessBuilder builder = command.build(port.ticket(), bindings.get(i));
      if (inheritInput && groups.get(i).contains(0)) {
        builder.redirectInput(Redirect.INHERIT);
      }
      unstarted.add(new Unstarted(groups.get(i), builder, bindings.get(i).starter()));
      report(groups.get(i).getFirst(), bindings.get(i).report());
    }
    startNext();
    if (plan.programs().stream().anyMatch(program -> !program.java())) {
      takeCensus(FIRST_CENSUS_MILLIS);
    }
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
      process = new RankProcess(next.starter().start(next.builder()), next.ranks());
    } catch (IOException e) {
      String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw LaunchException.failure(
          "cannot run %s (%s); check its name and that this host has it"
              .formatted(next.builder().command().getFirst(), String.valueOf(cause).strip()));
    }
    watchdog.watch(process.process());
    processes.add(process);
    undrained++;
    if (!next.ranks().contains(0)) {
      Daemons.close(process.input());
    }
    process.watch(
        upstream,
        status -> loop.post(() -> exited(process, status)),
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

  /** Lets ranks that have called init, and those that will, go on. */
  void welcome(Frame frame) {
    welcome = frame;
    ranks.values().stream().filter(rank -> rank.joined).forEach(rank -> rank.outbox.send(frame));
  }

  void broadcast(Frame frame) {
    ranks.values().forEach(rank -> rank.outbox.send(frame));
  }

  /** Passes input to rank 0, off the loop since the rank may not read; none closes its input. */
  void input(byte[] bytes) {
    RankProcess first = processes.getFirst();
    Daemons.start(
        "jmpi-input",
        () -> {
          if (bytes.length == 0) {
            Daemons.close(first.input());
            return;
          }
          try {
            first.input().write(bytes);
            first.input().flush();
            upstream.send(Frame.of(FrameKind.INPUT_TAKEN));
          } catch (IOException ignored) {
            // Rank 0 wants no more, and so none is asked for.
          }
        });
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
        if (welcome != null) {
          rank.outbox.send(welcome);
        }
      }
      case CLOSED -> rank.closed = true;
      case EXITED -> rank.exitReported = true;
      case CARD, NOTICE, ABORT -> {}
      default -> throw new ProtocolException(frame.kind() + " from rank " + rank.number);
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
          }
          rank.afterChannelEnds.run();
        });
  }

  private void exited(RankProcess process, int status) {
    watchdog.forget(process.process());
    if (plan.threads() && status != 0 && !stopping) {
      // Ranks that are threads may all have reported success before their JVM fails.
      sendExit(process.ranks().getFirst(), status, false);
    }
    for (int number : process.ranks()) {
      LocalRank rank = Objects.requireNonNull(ranks.get(number));
      Runnable report = () -> reportExit(rank, status, process.wasKilled());
      if (rank.connected && !stopping) {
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

  /** Ends every rank: politely at first, but a hook that blocks gains little. */
  void stop() {
    if (stopping) {
      return;
    }
    stopping = true;
    ranks.values().forEach(rank -> loop.post(rank.afterChannelEnds::run));
    for (RankProcess process : processes) {
      boolean leaving = Objects.requireNonNull(ranks.get(process.ranks().getFirst())).left;
      if (leaving) {
        process.rememberDescendants();
      } else {
        process.terminate();
      }
      loop.after(leaving ? LEAVING_GRACE_MILLIS : GRACE_MILLIS, process::kill);
    }
    endIfOver();
  }

  private void endIfOver() {
    boolean reported =
        processes.stream()
            .flatMap(process -> process.ranks().stream())
            .map(ranks::get)
            .allMatch(rank -> rank.exitReported && !rank.connected);
    if (!ended && undrained == 0 && reported && (stopping || unstarted.isEmpty())) {
      ended = true;
      processes.forEach(RankProcess::kill);
      port.close();
      watchdog.close();
      onEnd.run();
    }
  }
}
