package jmpi.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import jmpi.internal.control.Assignment;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.ToAgent;
import jmpi.internal.text.Text;
import jmpi.launcher.lifecycle.Event;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.Greeting;
import jmpi.launcher.protocol.Heartbeat;
import jmpi.launcher.protocol.Outbox;
import jmpi.launcher.spi.AgentCommand;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.StartedAgent;
import jmpi.launcher.spi.Waits;
import org.jspecify.annotations.Nullable;

/** The agent of another host: starts it, reads its messages and notices its loss. */
final class RemoteLink implements AgentLink {
  /** A JVM's start on a busy host may take longer than a short --host-timeout. */
  private static final long MIN_GREETING_MILLIS = 15_000;

  private static final long LAST_WORDS_MILLIS = 300;
  private static final int MAX_LAST_WORDS_CHARS = 2000;

  private final JobPlan plan;
  private final int index;
  private final Host host;
  private final Agents agents;
  private final Outbox outbox = new Outbox();
  private final StringBuilder lastWords = new StringBuilder();
  private final Thread thread;
  private volatile @Nullable Process process;
  private volatile boolean up;
  private volatile boolean closed;

  /** The user's files that the agent can read, and where those are that had to be copied. */
  private final Set<Path> files = ConcurrentHashMap.newKeySet();

  private final Map<String, String> copies = new ConcurrentHashMap<>();

  RemoteLink(
      JobPlan plan,
      int index,
      Host host,
      AgentStarter starter,
      AgentCommand command,
      Agents agents) {
    this.plan = plan;
    this.index = index;
    this.host = host;
    this.agents = agents;
    files.addAll(command.userFiles());
    thread = Daemons.start("jmpi-" + host.name(), () -> run(starter, command));
  }

  private void run(AgentStarter starter, AgentCommand command) throws InterruptedException {
    StartedAgent agent;
    try {
      agent = starter.start(host, command);
    } catch (LaunchException e) {
      agents.post(new Event.HostLost(index, e.status(), String.valueOf(e.getMessage())));
      return;
    } catch (RuntimeException | Error e) {
      lose("cannot start an agent on host %s: %s".formatted(host.name(), e));
      return;
    }
    if (attach(agent)) {
      serve(agent.process());
    } else {
      agent.process().destroy();
    }
  }

  /** Sends the assignment without waiting for the greeting, which saves a round trip. */
  private synchronized boolean attach(StartedAgent agent) {
    if (!closed) {
      process = agent.process();
      noteCopies(agent);
      assign(plan);
      outbox.drainTo(agent.process().getOutputStream());
    }
    return !closed;
  }

  /**
   * Brings files that the agent was started without. A second agent with no assignment is started
   * for that, since it is the starter that knows what a host lacks. This blocks.
   */
  void supply(AgentStarter starter, AgentCommand command) throws InterruptedException {
    if (!files.containsAll(command.userFiles())) {
      StartedAgent idle = starter.start(host, command);
      noteCopies(idle);
      Daemons.close(idle.process().getOutputStream());
      idle.process().destroy();
      files.addAll(command.userFiles());
    }
  }

  private void noteCopies(StartedAgent agent) {
    agent.copies().forEach((file, copy) -> copies.put(file.toString(), copy));
  }

  private void serve(Process agent) throws InterruptedException {
    Thread errors = Daemons.start("jmpi-errors", () -> keepLastWords(agent.getErrorStream()));
    InputStream in = new BufferedInputStream(agent.getInputStream());
    Thread timer = Daemons.start("jmpi-greeting", this::limitGreeting);
    Waits waits = agents.terminal().waits();
    waits.begin(host.name(), "to start Java");
    try {
      try {
        Greeting.await(in);
      } finally {
        waits.end(host.name());
      }
      timer.interrupt();
      up = true;
      agents.post(new Event.AgentUp(index));
      Heartbeat heartbeat = new Heartbeat(agents::isDebugging);
      timer =
          heartbeat.start(
              outbox, new ToAgent.Heartbeat(), plan.network().silenceMillis(), this::silent);
      while (true) {
        FromAgent message = FromAgent.read(ControlFrames.next(in));
        heartbeat.pause();
        agents.deliver(index, message);
        heartbeat.heard();
      }
    } catch (ProtocolException e) {
      lose("host %s sent %s".formatted(host.name(), e.getMessage()));
    } catch (IOException e) {
      errors.join(LAST_WORDS_MILLIS);
      lose(whyGone(agent) + lastWords());
    } finally {
      timer.interrupt();
    }
  }

  private String whyGone(Process agent) throws InterruptedException {
    if (up) {
      return "lost host %s: its agent ended or its connection closed; check that the host is up"
          .formatted(host.name());
    }
    boolean ended = agent.waitFor(LAST_WORDS_MILLIS, TimeUnit.MILLISECONDS);
    return "cannot start an agent on host %s%s; check that you can run commands there"
        .formatted(host.name(), ended ? " (status " + agent.exitValue() + ")" : "");
  }

  private void limitGreeting() throws InterruptedException {
    long limit = Math.max(MIN_GREETING_MILLIS, plan.network().silenceMillis());
    Thread.sleep(limit);
    lose(
        "no agent started on host %s within %s s; check the host, or raise --host-timeout%s"
            .formatted(host.name(), Text.plain(limit / 1e3), lastWords()));
  }

  private void silent() {
    lose(
        "lost host %s: no sign of it for %s s; check it and its network, or raise --host-timeout"
            .formatted(host.name(), Text.plain(plan.network().silenceMillis() / 1e3)));
  }

  private void lose(String message) {
    agents.post(new Event.HostLost(index, 1, message));
  }

  private void keepLastWords(InputStream errors) {
    byte[] chunk = new byte[MAX_LAST_WORDS_CHARS];
    try {
      for (int length = errors.read(chunk); length >= 0; length = errors.read(chunk)) {
        synchronized (lastWords) {
          lastWords.append(new String(chunk, 0, length, UTF_8));
          lastWords.delete(0, Math.max(0, lastWords.length() - MAX_LAST_WORDS_CHARS));
        }
      }
    } catch (IOException ignored) {
      // The connection has closed.
    }
  }

  private String lastWords() {
    synchronized (lastWords) {
      String words = lastWords.toString().strip();
      return words.isEmpty() ? "" : ". It said:\n" + words.indent(2).stripTrailing();
    }
  }

  @Override
  public void assign(JobPlan latest) {
    send(new ToAgent.Start(new Assignment(latest, index, Map.copyOf(copies))));
  }

  @Override
  public void send(ToAgent message) {
    outbox.send(message);
  }

  @Override
  public boolean isUp() {
    return up && !closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    outbox.close();
    if (process == null) {
      thread.interrupt();
    }
  }

  @Override
  public void awaitEnd(long deadlineNanos) throws InterruptedException {
    Process agent = process;
    if (agent != null
        && !agent.waitFor(Math.max(1, deadlineNanos - System.nanoTime()), TimeUnit.NANOSECONDS)) {
      // Closing a process's streams waits for a write to them, which may never end.
      Daemons.start("jmpi-destroy", agent::destroy).join(LAST_WORDS_MILLIS);
    }
  }
}
