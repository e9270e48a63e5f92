package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import jmpi.internal.tls.TlsIdentity;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.RemoteShell;

/**
 * Starts shells through pbs_tmrsh, which passes on arguments and an exit status but no streams. So
 * the far end connects back, under TLS. Other users can read arguments, hence no secret is in them:
 * they hold the fingerprint of jmpirun's key. The far end sends a random token, which a second
 * command checks: it succeeds only if the job's user has made that token's folder on the host.
 */
final class CallBackShell implements RemoteShell {
  private static final int POLL_MILLIS = 100;

  private final String tmrsh;
  private final String thisHost;
  private final String preamble;
  private final Duration patience;

  /** Each shell runs the preamble first. */
  CallBackShell(String tmrsh, String thisHost, String preamble, Duration hostTimeout) {
    this.preamble = preamble;
    this.tmrsh = tmrsh;
    this.thisHost = thisHost;
    this.patience = hostTimeout.multipliedBy(SLOW_START);
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    TlsIdentity own = new TlsIdentity();
    try (ServerSocket server = new ServerSocket(0)) {
      BlockingQueue<Caller> callers = new LinkedBlockingQueue<>();
      Daemons.start("jmpi-pbs-accept", () -> Caller.acceptAll(server, own, callers::add));
      Process task = spawn(host, server.getLocalPort(), own);
      try {
        return awaitCall(host, callers, task);
      } catch (IOException | InterruptedException | RuntimeException e) {
        task.destroy();
        throw e;
      } finally {
        callers.forEach(stranger -> Daemons.close(stranger.plain()));
      }
    } catch (IOException e) {
      throw LaunchException.failure(host.name() + ": cannot run " + tmrsh + ": " + e.getMessage());
    }
  }

  private Process spawn(Host host, int port, TlsIdentity own) throws IOException {
    List<String> words = new ArrayList<>(List.of(tmrsh, host.name()));
    words.addAll(CallBack.command(CallBack.class));
    words.addAll(List.of(thisHost, Integer.toString(port)));
    words.add(HexFormat.of().formatHex(own.fingerprint()));
    return new ProcessBuilder(words).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
  }

  private Process awaitCall(Host host, BlockingQueue<Caller> callers, Process task)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    Caller accepted = null;
    while (!task.waitFor(0, TimeUnit.SECONDS)) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (System.nanoTime() - deadline > 0) {
        throw LaunchException.failure(
            "%s: did not connect back to %s within %d s; check for a firewall, or use"
                    .formatted(host.name(), thisHost, patience.toSeconds())
                + " --launch-agent ssh");
      }
      Caller caller = callers.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (caller == null) {
        continue;
      }
      if (accepted == null && isVouchedFor(host, CallBack.voucher(caller.tokenHash()))) {
        accepted = caller;
        // The far end waits for this byte.
        caller.tls().getOutputStream().write(0);
      } else if (accepted != null && accepted.tokenHash().equals(caller.tokenHash())) {
        accepted.tls().getOutputStream().write(preamble.getBytes(UTF_8));
        return accepted.asShell(caller, task.onExit().thenApply(Process::exitValue), task::destroy);
      } else {
        caller.plain().close();
      }
    }
    if (task.exitValue() == CallBack.CANNOT_CONNECT) {
      throw LaunchException.failure(
          "%s: cannot connect back to %s, and the job's error file says why; check that name and"
                  .formatted(host.name(), thisHost)
              + " any firewall, or use --launch-agent ssh");
    }
    String said = new String(task.getErrorStream().readNBytes(2000), UTF_8).strip();
    throw LaunchException.failure(
        "%s: pbs_tmrsh ended with status %d%s; under PBS every host needs Java and jmpi at the same"
                .formatted(host.name(), task.exitValue(), said.isEmpty() ? "" : " (" + said + ")")
            + " paths as here (see the job's error file), or else use --launch-agent ssh");
  }

  private boolean isVouchedFor(Host host, String voucher) throws IOException, InterruptedException {
    // A symbolic link to something of the user's passes the test, but not rmdir.
    String check = "test -O \"$0\" && rmdir \"$0\"";
    Process task = new ProcessBuilder(tmrsh, host.name(), PROGRAM, "-c", check, voucher).start();
    try {
      return task.waitFor(patience) && task.exitValue() == 0;
    } finally {
      task.destroy();
    }
  }
}
