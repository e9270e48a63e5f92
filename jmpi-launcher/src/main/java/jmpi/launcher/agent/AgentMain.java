package jmpi.launcher.agent;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.FromRank;
import jmpi.internal.control.ToAgent;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.Greeting;
import jmpi.launcher.protocol.Heartbeat;
import jmpi.launcher.protocol.Outbox;

/** An agent on another host, which talks to jmpirun over its standard input and output. */
public final class AgentMain implements Upstream {
  /** This long after the ranks' grace period, the watchdog deals with whatever is left. */
  private static final long STOP_MILLIS = 1000;

  private static final long LAST_FRAMES_MILLIS = 200;

  private final Outbox outbox = new Outbox();
  private final AtomicBoolean debugging = new AtomicBoolean();
  private final Heartbeat heartbeat = new Heartbeat(debugging::get);
  private final CountDownLatch released = new CountDownLatch(1);

  private AgentMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    Greeting.write(out);
    new AgentMain().serve(new BufferedInputStream(new FileInputStream(FileDescriptor.in)), out);
    System.exit(0);
  }

  /** Returns when jmpirun hangs up, which it does once it has read all, or has fallen silent. */
  private void serve(InputStream in, OutputStream out) throws InterruptedException {
    Agent agent = new Agent(this, false);
    Thread writer = outbox.drainTo(out);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(agent, writer)));
    Daemons.start("jmpi-reader", () -> read(in, agent));
    released.await();
  }

  private void read(InputStream in, Agent agent) {
    try {
      while (true) {
        ToAgent message = ToAgent.read(ControlFrames.next(in));
        heartbeat.heard();
        if (message instanceof ToAgent.Start start) {
          int limit = start.assignment().plan().network().silenceMillis();
          heartbeat.start(outbox, new FromAgent.Heartbeat(), limit, released::countDown);
        } else if (message instanceof ToAgent.Debugging debugger) {
          debugging.set(debugger.attached());
        }
        agent.accept(message);
      }
    } catch (IOException e) {
      released.countDown();
    }
  }

  private void stop(Agent agent, Thread writer) {
    try {
      if (!agent.awaitEnd(0)) {
        agent.awaitEnd(agent.abandon(released.getCount() > 0) + STOP_MILLIS);
      }
      outbox.close();
      writer.join(LAST_FRAMES_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void send(FromAgent message) {
    outbox.send(message);
  }

  @Override
  public void sendOutput(int rank, FromRank.Output output) throws InterruptedException {
    outbox.sendInTurn(new FromAgent.OfRank(rank, output));
  }
}
