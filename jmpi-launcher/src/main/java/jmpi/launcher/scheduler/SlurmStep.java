package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.RandomWords;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.RemoteShell;
import org.jspecify.annotations.Nullable;

/**
 * Opens the shells of many nodes in one job step, since a step for each would run into a site's
 * limits on ports and on requests to the controller.
 *
 * <p>srun can only broadcast its input. So the step's task on each node connects back to jmpirun,
 * as Slurm's own step daemon does to srun, and starts a shell whenever it is asked to. It proves
 * itself by a token from its environment, and needs only bash, so a node may still lack Java.
 */
final class SlurmStep implements RemoteShell {
  /** What srun runs. It tells that it has begun before it needs either bash or the network. */
  static final List<String> TASK =
      List.of(PROGRAM, "-c", "echo \"$SLURMD_NODENAME\"; exec bash --norc -c \"$JMPI_STEP\"");

  /** The traps keep the task alive through the signals that Slurm sends to a whole step. */
  private static final String SCRIPT =
      """
      j_address=/dev/tcp/$SLURM_LAUNCH_NODE_IPADDR/${JMPI_STEP_TICKET% *}
      j_hello="${JMPI_STEP_TICKET#* } $SLURMD_NODENAME"
      unset JMPI_STEP JMPI_STEP_TICKET SLURM_PROCID SLURM_STEP_NUM_TASKS
      trap : HUP INT TERM USR1 USR2
      exec 3<>"$j_address" && echo "$j_hello task" >&3 || exit
      while read -r j_shell <&3; do
        (
          trap : HUP INT QUIT TERM USR1 USR2
          exec 4<>"$j_address" 5<>"$j_address"
          echo "$j_hello io$j_shell" >&4 && echo "$j_hello err$j_shell" >&5 &&
            /bin/sh <&4 >&4 2>&5 3>&- 4>&- 5>&-
          echo "$j_shell $?" >&3
        ) &
      done
      until wait; do :; done
      """;

  private static final int TOKEN_BYTES = 16;
  private static final int MAX_HELLO_BYTES = 512;
  private static final int HELLO_MILLIS = 10_000;

  /** With this long, Slurm records the step as completed, and not as cancelled with the job. */
  private static final long END_MILLIS = 1000;

  private final Map<String, StepTask> tasks = new HashMap<>();
  private final ProcessBuilder command;
  private final RemoteShell others;
  private final Duration patience;
  private final String token = RandomWords.next(TOKEN_BYTES);
  private @Nullable ServerSocket server;
  private @Nullable Process srun;
  private volatile String lastError = "";

  /**
   * The step starts when the first shell is needed.
   *
   * @param command the srun that runs {@link #TASK} once on each of the nodes
   * @param others serves any other node, and one whose task has ended or cannot connect
   */
  SlurmStep(List<String> nodes, ProcessBuilder command, RemoteShell others, Duration hostTimeout) {
    nodes.forEach(node -> tasks.put(node, new StepTask()));
    this.command = command;
    this.others = others;
    patience = hostTimeout.multipliedBy(SLOW_START);
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    StepTask task = tasks.get(host.name());
    if (task == null || !start()) {
      return others.open(host);
    }
    if (!task.awaitStart(patience)) {
      throw LaunchException.failure(
          "%s: Slurm did not start its agent within %d s%s; check the node, or raise --host-timeout"
              .formatted(
                  host.name(),
                  patience.toSeconds(),
                  lastError.isEmpty() ? "" : " (" + lastError + ")"));
    }
    Process shell = task.openShell(patience);
    return shell != null ? shell : others.open(host);
  }

  /** Whether srun has been started. Where it cannot be, a node's own step gives the reason. */
  private synchronized boolean start() {
    if (server == null) {
      try {
        ServerSocket listening = new ServerSocket(0, 2 * tasks.size() + 50);
        server = listening;
        command.environment().put("JMPI_STEP", SCRIPT);
        command.environment().put("JMPI_STEP_TICKET", listening.getLocalPort() + " " + token);
        Process started = command.redirectErrorStream(true).start();
        srun = started;
        Daemons.start("jmpi-step-accept", () -> accept(listening));
        Daemons.start("jmpi-step-output", () -> follow(started));
      } catch (IOException e) {
        return false;
      }
    }
    return srun != null;
  }

  private void follow(Process step) {
    try (var lines = step.inputReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        StepTask task = tasks.get(line);
        if (task != null) {
          task.started();
        } else {
          lastError = line;
        }
      }
    } catch (IOException ignored) {
      // srun has been destroyed.
    }
    tasks.values().forEach(StepTask::stepEnded);
  }

  /** Each caller is heard on a thread of its own, so that silent ones hold up nobody. */
  private void accept(ServerSocket listening) {
    try {
      while (true) {
        Socket socket = listening.accept();
        Thread.ofVirtual().start(() -> admit(socket));
      }
    } catch (IOException ignored) {
      // The job has ended.
    }
  }

  private void admit(Socket socket) {
    try {
      socket.setSoTimeout(HELLO_MILLIS);
      String[] hello = readHello(socket.getInputStream()).split(" ", -1);
      boolean proven = MessageDigest.isEqual(token.getBytes(US_ASCII), hello[0].getBytes(US_ASCII));
      StepTask task = proven && hello.length == 3 ? tasks.get(hello[1]) : null;
      if (task != null) {
        socket.setSoTimeout(0);
        socket.setTcpNoDelay(true);
        task.connected(hello[2], socket);
        return;
      }
    } catch (IOException ignored) {
      // A stranger.
    }
    Daemons.close(socket);
  }

  /** Takes a byte at a time, since what follows is a shell's. */
  private static String readHello(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int b = in.read(); b != '\n'; b = in.read()) {
      if (b < 0 || line.length() == MAX_HELLO_BYTES) {
        throw new IOException("no hello");
      }
      line.append((char) b);
    }
    return line.toString();
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      Daemons.close(server);
    }
    tasks.values().forEach(StepTask::close);
    others.close();
    try {
      if (srun != null && !srun.waitFor(END_MILLIS, TimeUnit.MILLISECONDS)) {
        srun.destroy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
