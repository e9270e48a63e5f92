package jmpi.launcher.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.control.ToRank;
import jmpi.launcher.lifecycle.Effect;
import jmpi.launcher.lifecycle.Event;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The connections to a job's agents, whose doings arrive as one queue of events. */
public final class Agents {
  /** A system property with the milliseconds that an agent gets to end, as it writes a cache. */
  public static final String HANG_UP_PROPERTY = "jmpi.internal.hangUpMillis";

  private static final long HANG_UP_MILLIS = Long.getLong(HANG_UP_PROPERTY, 500);

  private final List<AgentLink> links = new ArrayList<>();
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final Supplier<AgentStarter> starter;
  private final AgentCommand firstCommand;
  private final Terminal terminal;

  /** The agent of each other host that is meant to go on running. */
  private final Map<Host, RemoteLink> serving = new ConcurrentHashMap<>();

  /** How to start an agent on each host where a later world is to run. */
  private final Map<Host, AgentCommand> commands = new ConcurrentHashMap<>();

  private final BitSet hungUp = new BitSet();
  private List<Host> hosts;
  private volatile JobPlan plan;
  private volatile boolean debugging;

  /** The starter is asked for only if some host is not this machine. */
  public Agents(
      JobPlan plan,
      List<Host> hosts,
      Supplier<AgentStarter> starter,
      AgentCommand command,
      Terminal terminal) {
    this.plan = plan;
    this.hosts = hosts;
    this.starter = starter;
    this.firstCommand = command;
    this.terminal = terminal;
  }

  /** Starts all the new agents at once. */
  void start(Effect.StartWorld start) {
    plan = start.plan();
    hosts = start.hosts();
    terminal.expect(plan);
    Optional<String> problem = terminal.problem();
    if (problem.isPresent() && links.isEmpty()) {
      throw LaunchException.usage(problem.get());
    }
    for (int index : start.agents()) {
      Host host = hosts.get(index);
      if (index < links.size()) {
        links.get(index).assign(plan);
      } else if (host.local()) {
        links.add(new LocalLink(plan, index, this));
      } else {
        AgentCommand command = commands.getOrDefault(host, firstCommand);
        RemoteLink link = new RemoteLink(plan, index, host, starter.get(), command, this);
        links.add(link);
        serving.put(host, link);
      }
    }
  }

  /** Makes a host ready for the programs of a later world. It blocks, on any thread. */
  void supply(Host host, AgentCommand command) throws InterruptedException {
    commands.put(host, command);
    RemoteLink link = serving.get(host);
    if (link != null) {
      link.supply(starter.get(), command);
    }
  }

  void send(int host, ToAgent message) {
    if (message instanceof ToAgent.Survey) {
      terminal.waits().begin(host(host).name(), "to reach the other hosts");
    } else if (message instanceof ToAgent.Stop) {
      serving.remove(host(host), links.get(host));
    }
    links.get(host).send(message);
  }

  /** Sends a message to every agent that is up. */
  void broadcast(ToAgent message) {
    for (int host = 0; host < links.size(); host++) {
      if (links.get(host).isUp()) {
        send(host, message);
      }
    }
  }

  void tell(int rank, ToRank message) {
    send(hostOf(rank), ToAgent.forRank(rank, message));
  }

  /** Hangs up on an agent that is lost, or has nothing more to say. */
  void hangUp(int host) {
    AgentLink link = links.get(host);
    hungUp.set(host);
    serving.remove(host(host), link);
    terminal.waits().end(host(host).name());
    link.close();
    if (link instanceof RemoteLink) {
      Daemons.start("jmpi-hang-up", () -> link.awaitEnd(hangUpDeadline()));
    }
  }

  boolean isHungUp(int host) {
    return hungUp.get(host);
  }

  /** Hangs up on all, and gives them a moment to end. */
  void close() throws InterruptedException {
    links.forEach(AgentLink::close);
    long deadline = hangUpDeadline();
    for (AgentLink link : links) {
      link.awaitEnd(deadline);
    }
  }

  private static long hangUpDeadline() {
    return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(HANG_UP_MILLIS);
  }

  /** Output is printed on the caller's thread, so that a slow reader slows the rank. */
  void deliver(int host, FromAgent message) {
    if (message instanceof FromAgent.OfRank of && of.message() instanceof FromRank.Output output) {
      terminal.print(of.rank(), output.isError(), output.bytes());
    } else if (!(message instanceof FromAgent.Heartbeat)) {
      post(new Event.Received(host, message));
    }
  }

  /** Any thread may call it. */
  void post(Event event) {
    events.add(event);
  }

  /** The next event, or none if the time runs out. */
  @Nullable Event poll(long millis) throws InterruptedException {
    Event event = events.poll(millis, TimeUnit.MILLISECONDS);
    if (event instanceof Event.Received received
        && received.message() instanceof FromAgent.Surveyed) {
      terminal.waits().end(host(received.host()).name());
    }
    return event;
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

  List<Host> hosts() {
    return hosts;
  }

  int count() {
    return hosts.size();
  }

  Host host(int index) {
    return hosts.get(index);
  }

  int hostOf(int rank) {
    return plan.job().hostOfRank().get(rank);
  }

  AgentLink link(int host) {
    return links.get(host);
  }
}
