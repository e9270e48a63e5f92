package jmpi.launcher.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.launcher.protocol.JobPlan;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Host;
import org.jspecify.annotations.Nullable;

/** The agents of a job, whose doings arrive as one queue of events. */
public final class Agents {
  private static final long HANG_UP_MILLIS = 500;

  private final List<AgentLink> links = new ArrayList<>();
  private final BlockingQueue<AgentEvent> events = new LinkedBlockingQueue<>();
  private final JobPlan plan;
  private final List<Host> hosts;
  private final Supplier<AgentStarter> starter;
  private final AgentCommand command;
  private final Terminal terminal;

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
    this.command = command;
    this.terminal = terminal;
  }

  /** Starts all at once. */
  void start() {
    AgentStarter remote = hosts.stream().allMatch(Host::local) ? null : starter.get();
    for (Host host : hosts) {
      links.add(
          remote == null || host.local()
              ? new LocalLink(plan, links.size(), this)
              : new RemoteLink(plan, links.size(), host, remote, command, this));
    }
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
    links.forEach(link -> link.send(frame));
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

  void post(AgentEvent event) {
    events.add(event);
  }

  @Nullable AgentEvent poll(long millis) throws InterruptedException {
    return events.poll(millis, TimeUnit.MILLISECONDS);
  }

  AgentEvent take() throws InterruptedException {
    return events.take();
  }

  void hangUp() throws InterruptedException {
    links.forEach(AgentLink::close);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(HANG_UP_MILLIS);
    for (AgentLink link : links) {
      link.awaitEnd(deadline);
    }
  }
}
