package jmpi.launcher.agent;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.FromAgent;
import jmpi.internal.control.Program;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.DebugRequest;
import jmpi.launcher.spi.LaunchException;

/**
 * The loopback port at which a debugger reaches one rank. A JVM tells nobody when a debugger comes
 * or goes, so the agent relays the connection, and thereby knows.
 */
final class DebugPort implements AutoCloseable {
  private static final int USUAL_PORT = 5005;
  private static final String HANDSHAKE = "JDWP-Handshake";
  private static final long REDIAL_MILLIS = 20;

  /** How long a debugger waits for the one before it, which may be just leaving. */
  private static final long TURN_MILLIS = 1000;

  private final int rank;
  private final Upstream upstream;
  private final InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
  private final Semaphore turn = new Semaphore(1);
  private final GuardedPort guarded;
  private final int jvmPort;
  private volatile boolean closed;

  DebugPort(DebugRequest request, Program program, Upstream upstream) throws IOException {
    this.upstream = upstream;
    rank = request.rank();
    requireJdwp(program);
    guarded = new GuardedPort(listen(request.port()), HANDSHAKE);
    try (ServerSocket free = new ServerSocket(0, 0, loopback)) {
      jvmPort = free.getLocalPort();
    }
    guarded.open(this::serve);
    upstream.send(new FromAgent.DebuggerAwaited(rank, guarded.port()));
  }

  private static void requireJdwp(Program program) {
    if (program.executable().equals(Program.OWN_JAVA)
        && ModuleFinder.ofSystem().find("jdk.jdwp.agent").isEmpty()) {
      throw LaunchException.failure(
          "--debug needs the module jdk.jdwp.agent, which the Java in %s lacks; install a JDK"
              .formatted(System.getProperty("java.home")));
    }
  }

  private ServerSocket listen(int port) throws IOException {
    boolean chosen = port != DebugRequest.USUAL_OR_FREE_PORT;
    try {
      return new ServerSocket(chosen ? port : USUAL_PORT, 0, loopback);
    } catch (BindException e) {
      if (chosen) {
        throw LaunchException.failure(
            "cannot wait for a debugger at port %d (%s); choose another --debug-port"
                .formatted(port, e.getMessage()));
      }
      return new ServerSocket(0, 0, loopback);
    }
  }

  /** What makes the rank's JVM wait for the debugger. */
  String jvmOption() {
    return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,quiet=y,address=127.0.0.1:"
        + jvmPort;
  }

  private void serve(Socket debugger) throws IOException, InterruptedException {
    if (!turn.tryAcquire(TURN_MILLIS, TimeUnit.MILLISECONDS)) {
      return;
    }
    try (Socket jvm = dialJvm()) {
      jvm.setTcpNoDelay(true);
      upstream.send(new FromAgent.Debugger(rank, true));
      AgentTicket.show(HANDSHAKE, jvm.getOutputStream());
      Daemons.start("jmpi-debugger", () -> relay(jvm, debugger));
      relay(debugger, jvm);
    } finally {
      upstream.send(new FromAgent.Debugger(rank, false));
      turn.release();
    }
  }

  /** The JVM listens once it has started, and again after each debugger. */
  private Socket dialJvm() throws IOException, InterruptedException {
    while (true) {
      try {
        return new Socket(loopback, jvmPort);
      } catch (ConnectException e) {
        if (closed) {
          throw e;
        }
        Thread.sleep(REDIAL_MILLIS);
      }
    }
  }

  private static void relay(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException ignored) {
      // One side has gone, which the other learns next.
    } finally {
      Daemons.close(to);
    }
  }

  @Override
  public void close() {
    closed = true;
    guarded.close();
  }
}
