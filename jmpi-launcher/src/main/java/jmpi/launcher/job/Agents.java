package jmpi.launcher.job;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.FieldWriter;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.Program;
import jmpi.internal.control.World;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.StartedAgent;
import org.jspecify.annotations.Nullable;

/** The agents of a job, whose doings arrive as one queue of events. */
public final class Agents {
  private static final long HANG_UP_MILLIS = 500;

  private final List<AgentLink> links = new ArrayList<>();
  private final BlockingQueue<AgentEvent> events = new LinkedBlockingQueue<>();
  private final BitSet retired = new BitSet();
  private final BitSet done = new BitSet();
  private final List<Host> hosts;
  private final Supplier<AgentStarter> starter;
  private final AgentCommand command;
  private final Terminal terminal;
  private JobPlan plan;
  private volatile boolean debugging;

  /**
   * The user's files that each other host's agent can read, and where those are that were copied.
   */
  private final Map<Host, Set<Path>> files = new ConcurrentHashMap<>();

  private final Map<Host, Map<String, String>> copies = new ConcurrentHashMap<>();

  /** The starter is asked for only if some host is not this machine. */
  public Agents(
      JobPlan plan,
      List<Host> hosts,
      Supplier<AgentStarter> starter,
      AgentCommand command,
      Terminal terminal) {
    this.plan = plan;
    this.hosts = new ArrayList<>(hosts);
    this.starter = starter;
    this.command = command;
    this.terminal = terminal;
  }

  /** Starts all at once. */
  void start() {
    terminal.expect(plan);
    Optional<String> problem = terminal.problem();
    if (problem.isPresent()) {
      throw LaunchException.usage(problem.get());
    }
    for (Host host : hosts) {
      start(host, command);
    }
  }

  private void start(Host host, AgentCommand how) {
    if (host.local()) {
      links.add(new LocalLink(plan, links.size(), this));
    } else {
      files.put(host, new HashSet<>(how.userFiles()));
      copies.put(host, new ConcurrentHashMap<>());
      links.add(new RemoteLink(plan, links.size(), host, starter.get(), how, this));
    }
  }

  /** Starts a further world. A host that has no agent, or no longer has, gets a new one. */
  void extend(World world, List<Host> seats, List<Program> programs, AgentCommand how) {
    List<Integer> old = active();
    List<Integer> indexes = new ArrayList<>();
    for (Host seat : seats) {
      if (indexOf(seat) < 0) {
        hosts.add(seat);
      }
      indexes.add(indexOf(seat));
    }
    List<String> names = hosts.stream().map(Host::name).toList();
    plan = plan.with(world, names, indexes, programs, hosts.size() > links.size());
    terminal.expect(plan);
    for (int host : old) {
      Map<String, String> there = copies.getOrDefault(hosts.get(host), Map.of());
      link(host)
          .send(
              Frame.of(
                  FrameKind.START,
                  new Assignment(plan, host, Map.copyOf(there)).write(new FieldWriter())));
    }
    while (links.size() < hosts.size()) {
      start(hosts.get(links.size()), how);
    }
  }

  /**
   * Brings files to a host whose agent was started without them. An agent with no assignment is
   * started for that, since it is the starter that knows what a host lacks. This blocks.
   */
  void supply(Host host, AgentCommand how) throws InterruptedException {
    Set<Path> there = files.get(host);
    if (there != null && !there.containsAll(how.userFiles())) {
      StartedAgent idle = starter.get().start(host, how);
      noteCopies(host, idle);
      Daemons.close(idle.process().getOutputStream());
      idle.process().destroy();
      there.addAll(how.userFiles());
    }
  }

  Map<String, String> noteCopies(Host host, StartedAgent agent) {
    Map<String, String> there = copies.computeIfAbsent(host, _ -> new ConcurrentHashMap<>());
    agent.copies().forEach((file, copy) -> there.put(file.toString(), copy));
    return Map.copyOf(there);
  }

  /** The hosts whose agents are meant to be running. */
  List<Integer> active() {
    List<Integer> active = new ArrayList<>();
    for (int host = 0; host < hosts.size(); host++) {
      if (isActive(host)) {
        active.add(host);
      }
    }
    return active;
  }

  boolean isActive(int host) {
    return !retired.get(host) && !done.get(host);
  }

  /** The index under which a host is active, or -1. */
  int indexOf(Host host) {
    int index = hosts.lastIndexOf(host);
    return index >= 0 && isActive(index) ? index : -1;
  }

  /** Tells an agent to end its ranks, and then itself. */
  void retire(int host) {
    retire(host, plan.supervision().failureGraceMillis());
  }

  /**
   * Tells every agent to end its ranks, also those that are at it already.
   *
   * @param graceMillis how long ranks get from now, unless they have longer; 0 kills them
   */
  void retireAll(int graceMillis) {
    for (int host = 0; host < hosts.size(); host++) {
      if (!isDone(host)) {
        retire(host, graceMillis);
      }
    }
  }

  private void retire(int host, int graceMillis) {
    retired.set(host);
    files.remove(host(host));
    if (link(host).isUp()) {
      link(host).send(stop(graceMillis));
    } else {
      drop(host);
    }
  }

  static Frame stop(int graceMillis) {
    return Frame.of(FrameKind.STOP, new FieldWriter().number(graceMillis));
  }

  /** Hangs up on an agent that is lost, or has nothing more to say. */
  void drop(int host) {
    if (isActive(host)) {
      files.remove(host(host));
    }
    done.set(host);
    terminal.waits().end(host(host).name());
    AgentLink link = link(host);
    link.close();
    if (!(link instanceof LocalLink)) {
      Daemons.start("jmpi-hang-up", () -> link.awaitEnd(hangUpDeadline()));
    }
  }

  boolean isDone(int host) {
    return done.get(host);
  }

  boolean areDone() {
    return done.cardinality() == hosts.size();
  }

  /** Whether a debugger is attached to a rank, so that no silence or standstill is a failure. */
  boolean isDebugging() {
    return debugging;
  }

  void setDebugging(boolean attached) {
    debugging = attached;
  }

  JobPlan plan() {
    return plan;
  }

  Terminal terminal() {
    return terminal;
  }

  int count() {
    return hosts.size();
  }

  Host host(int index) {
    return hosts.get(index);
  }

  AgentLink link(int host) {
    return links.get(host);
  }

  void broadcast(Frame frame) {
    for (int host = 0; host < links.size(); host++) {
      send(host, frame);
    }
  }

  /** Sends a frame to the agent of the rank that it names. */
  void tell(Frame frame) {
    send(plan.job().hostOfRank().get(frame.rank()), frame);
  }

  /** An agent that is not up yet has no rank that the frame could concern. */
  private void send(int host, Frame frame) {
    if (isActive(host) && link(host).isUp()) {
      link(host).send(frame);
    }
  }

  /** Output is printed on the caller's thread, so that a slow reader slows the rank. */
  void deliver(int host, Frame frame) {
    FrameKind kind = frame.kind();
    if (kind == FrameKind.OUT || kind == FrameKind.ERR) {
      terminal.print(frame.rank(), kind == FrameKind.ERR, frame.body());
    } else if (kind != FrameKind.HEARTBEAT) {
      post(new AgentEvent.Received(host, frame));
    }
  }

  /** Has the job's thread do something. Any thread may call it. */
  void later(Runnable work) {
    post(new AgentEvent.Task(work));
  }

  void post(AgentEvent event) {
    events.add(event);
  }

  @Nullable AgentEvent poll(long millis) throws InterruptedException {
    return events.poll(millis, TimeUnit.MILLISECONDS);
  }

  AgentEvent take() throws InterruptedException {
    return events.take();
  }

  private static long hangUpDeadline() {
    return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(HANG_UP_MILLIS);
  }

  void hangUp() throws InterruptedException {
    links.forEach(AgentLink::close);
    long deadline = hangUpDeadline();
    for (AgentLink link : links) {
      link.awaitEnd(deadline);
    }
  }
}
