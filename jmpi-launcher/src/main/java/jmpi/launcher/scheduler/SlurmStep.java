package jmpi.launcher.scheduler;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import jmpi.internal.tls.TlsIdentity;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.RemoteShell;
import org.jspecify.annotations.Nullable;

/**
 * Opens the shells of many nodes in one job step, since a step for each would run into a site's
 * limits on ports and on requests to the controller.
 *
 * <p>srun can only broadcast its input, and does not encrypt it. So the step's {@link StepTask} on
 * each node connects back to jmpirun under TLS, and starts a shell whenever it is asked to. It
 * knows jmpirun by a fingerprint in its arguments, and jmpirun knows it by a token whose hash it
 * prints.
 */
final class SlurmStep implements RemoteShell {
  /**
   * What srun runs, before the task's words. It prints the node's name once the task has ended or
   * has not been found. The two variables would make a rank's children think that srun started
   * them.
   */
  private static final List<String> WRAPPER =
      List.of(
          PROGRAM,
          "-c",
          "trap : HUP INT TERM USR1 USR2; unset SLURM_PROCID SLURM_STEP_NUM_TASKS; \"$@\";"
              + " echo \"$SLURMD_NODENAME\"",
          "sh");

  /** With this long, Slurm records the step as completed, and not as cancelled with the job. */
  private static final long END_MILLIS = 1000;

  private final Map<String, StepNode> nodes = new HashMap<>();
  private final Function<List<String>, ProcessBuilder> command;
  private final RemoteShell others;
  private final Duration patience;
  private @Nullable ServerSocket server;
  private @Nullable Process srun;
  private volatile String lastError = "";

  /**
   * The step starts when the first shell is needed.
   *
   * @param command gives the srun that runs some words once on each of the nodes
   * @param others serves any other node, and one whose task has ended or cannot connect
   */
  SlurmStep(
      List<String> names,
      Function<List<String>, ProcessBuilder> command,
      RemoteShell others,
      Duration hostTimeout) {
    this.command = command;
    this.others = others;
    patience = hostTimeout.multipliedBy(SLOW_START);
    names.forEach(name -> nodes.put(name, new StepNode(patience)));
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    StepNode node = nodes.get(host.name());
    if (node == null || !start()) {
      return others.open(host);
    }
    if (!node.awaitTask()) {
      throw LaunchException.failure(
          "%s: Slurm did not start its agent within %d s%s; check the node, or raise --host-timeout"
              .formatted(
                  host.name(),
                  patience.toSeconds(),
                  lastError.isEmpty() ? "" : " (" + lastError + ")"));
    }
    Process shell = node.openShell();
    return shell != null ? shell : others.open(host);
  }

  /** Whether srun has been started. Where it cannot be, a node's own step gives the reason. */
  private synchronized boolean start() {
    if (server == null) {
      try {
        ServerSocket listening = new ServerSocket(0, 2 * nodes.size() + 50);
        server = listening;
        TlsIdentity own = new TlsIdentity();
        List<String> task = new ArrayList<>(WRAPPER);
        task.addAll(CallBack.command(StepTask.class));
        task.add(Integer.toString(listening.getLocalPort()));
        task.add(HexFormat.of().formatHex(own.fingerprint()));
        Process started = command.apply(task).redirectErrorStream(true).start();
        srun = started;
        Daemons.start("jmpi-step-accept", () -> Caller.acceptAll(listening, own, this::admit));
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
        String[] words = line.split(" ", 2);
        StepNode node = nodes.get(words[0]);
        if (node == null) {
          lastError = line;
        } else if (words.length == 2) {
          node.vouch(words[1]);
        } else {
          node.end();
        }
      }
    } catch (IOException ignored) {
      // srun has been destroyed.
    }
    nodes.values().forEach(StepNode::end);
  }

  private void admit(Caller caller) throws IOException, InterruptedException {
    DataInputStream in = new DataInputStream(caller.tls().getInputStream());
    StepNode node = nodes.get(in.readUTF());
    if (node == null) {
      throw new IOException("it names no node of the step");
    }
    node.connected(in.readUTF(), caller);
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      Daemons.close(server);
    }
    nodes.values().forEach(StepNode::close);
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
