package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.RemoteProcess;
import jmpi.launcher.staging.RemoteShell;

/**
 * Starts shells through pbs_tmrsh, which passes on arguments and an exit status but no streams. So
 * the far end connects back. Other users can read arguments, hence no secret is in them: they hold
 * jmpirun's public key, and the far end's is checked by a second command, which succeeds only if
 * the job's user has made a folder named after it on that host.
 */
final class CallBackShell implements RemoteShell {
  private static final int POLL_MILLIS = 100;
  private static final int KEY_MILLIS = 5000;

  private final String tmrsh;
  private final String thisHost;
  private final Duration patience;

  CallBackShell(String tmrsh, String thisHost, Duration hostTimeout) {
    this.tmrsh = tmrsh;
    this.thisHost = thisHost;
    this.patience = hostTimeout.multipliedBy(SLOW_START);
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    KeyPair own = SealedLink.newKey();
    try (ServerSocket server = new ServerSocket(0)) {
      server.setSoTimeout(POLL_MILLIS);
      Process task = spawn(host, server.getLocalPort(), own);
      try {
        return awaitCall(host, server, task, own);
      } catch (IOException | InterruptedException | RuntimeException e) {
        task.destroy();
        throw e;
      }
    } catch (IOException | URISyntaxException e) {
      throw LaunchException.failure(host.name() + ": cannot run " + tmrsh + ": " + e.getMessage());
    }
  }

  private Process spawn(Host host, int port, KeyPair own) throws IOException, URISyntaxException {
    return new ProcessBuilder(
            tmrsh,
            host.name(),
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xmx32m",
            "-cp",
            Path.of(CallBack.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString(),
            CallBack.class.getName(),
            thisHost,
            Integer.toString(port),
            HexFormat.of().formatHex(own.getPublic().getEncoded()))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private Process awaitCall(Host host, ServerSocket server, Process task, KeyPair own)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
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
      Socket socket;
      try {
        socket = server.accept();
      } catch (SocketTimeoutException nobodyYet) {
        continue;
      }
      Optional<byte[]> key = vouchedKey(host, socket);
      if (key.isPresent()) {
        return attach(task, socket, new SealedLink(socket, own, key.get()));
      }
      socket.close();
    }
    String said = new String(task.getErrorStream().readNBytes(2000), UTF_8).strip();
    throw LaunchException.failure(
        "%s: pbs_tmrsh ended with status %d%s; under PBS every host needs Java and jmpi at the same"
                .formatted(host.name(), task.exitValue(), said.isEmpty() ? "" : " (" + said + ")")
            + " paths as here, or else use --launch-agent ssh");
  }

  private Optional<byte[]> vouchedKey(Host host, Socket socket)
      throws IOException, InterruptedException {
    byte[] key;
    try {
      socket.setSoTimeout(KEY_MILLIS);
      key = socket.getInputStream().readNBytes(SealedLink.PUBLIC_KEY_BYTES);
      socket.setSoTimeout(0);
    } catch (IOException stranger) {
      return Optional.empty();
    }
    if (key.length < SealedLink.PUBLIC_KEY_BYTES) {
      return Optional.empty();
    }
    // A symbolic link to something of the user's passes the test, but not rmdir.
    String check = "test -O \"$0\" && rmdir \"$0\"";
    Process task =
        new ProcessBuilder(tmrsh, host.name(), PROGRAM, "-c", check, CallBack.voucher(key)).start();
    try {
      boolean vouched = task.waitFor(patience) && task.exitValue() == 0;
      return vouched ? Optional.of(key) : Optional.empty();
    } finally {
      task.destroy();
    }
  }

  private static Process attach(Process task, Socket socket, SealedLink link) throws IOException {
    return new RemoteProcess(
        link.output(),
        link.input(),
        task.getErrorStream(),
        task.onExit().thenApply(Process::exitValue),
        () -> {
          task.destroy();
          socket.close();
        });
  }
}
