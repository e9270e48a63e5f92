package jmpi.launcher.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocket;
import jmpi.internal.tls.TlsIdentity;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.RemoteProcess;
import jmpi.launcher.staging.RemoteShell;

/**
 * Starts shells through pbs_tmrsh, which passes on arguments and an exit status but no streams. So
 * the far end connects back, under TLS. Other users can read arguments, hence no secret is in them:
 * they hold the fingerprint of jmpirun's key. The far end sends a random token, which a second
 * command checks: it succeeds only if the job's user has made that token's folder on the host.
 */
final class CallBackShell implements RemoteShell {
  private static final int POLL_MILLIS = 100;
  private static final int SILENCE_MILLIS = 10_000;

  /** A connection, and the folder that must vouch for it. */
  private record Caller(Socket plain, SSLSocket tls, String voucher) {}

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
      Daemons.start("jmpi-pbs-accept", () -> accept(server, own, callers));
      Process task = spawn(host, server.getLocalPort(), own);
      try {
        return awaitCall(host, callers, task);
      } catch (IOException | InterruptedException | RuntimeException e) {
        task.destroy();
        throw e;
      }
    } catch (IOException | URISyntaxException e) {
      throw LaunchException.failure(host.name() + ": cannot run " + tmrsh + ": " + e.getMessage());
    }
  }

  private Process spawn(Host host, int port, TlsIdentity own)
      throws IOException, URISyntaxException {
    return new ProcessBuilder(
            tmrsh,
            host.name(),
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xmx32m",
            "-XX:CompressedClassSpaceSize=16m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Path.of(CallBack.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString(),
            CallBack.class.getName(),
            thisHost,
            Integer.toString(port),
            HexFormat.of().formatHex(own.fingerprint()))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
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
      if (accepted == null && isVouchedFor(host, caller.voucher())) {
        accepted = caller;
        // The far end waits for this byte.
        caller.tls().getOutputStream().write(0);
      } else if (accepted != null && accepted.voucher().equals(caller.voucher())) {
        return attach(task, accepted, caller);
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

  /** Each caller is heard on a thread of its own, so that silent ones hold up nobody. */
  private static void accept(ServerSocket server, TlsIdentity own, BlockingQueue<Caller> callers) {
    try {
      while (true) {
        Socket socket = server.accept();
        Thread.ofVirtual().start(() -> readToken(socket, own, callers));
      }
    } catch (IOException closed) {
      callers.forEach(stranger -> Daemons.close(stranger.plain()));
    }
  }

  private static void readToken(Socket socket, TlsIdentity own, BlockingQueue<Caller> callers) {
    try {
      socket.setSoTimeout(SILENCE_MILLIS);
      SSLSocket tls = own.accept(socket);
      byte[] token = new byte[CallBack.TOKEN_BYTES];
      new DataInputStream(tls.getInputStream()).readFully(token);
      socket.setSoTimeout(0);
      callers.add(new Caller(socket, tls, CallBack.voucher(token)));
    } catch (IOException stranger) {
      Daemons.close(socket);
    }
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

  private Process attach(Process task, Caller caller, Caller errors) throws IOException {
    caller.tls().getOutputStream().write(preamble.getBytes(UTF_8));
    return new RemoteProcess(
        CallBack.outputOf(caller.tls()),
        caller.tls().getInputStream(),
        errors.tls().getInputStream(),
        task.onExit().thenApply(Process::exitValue),
        () -> {
          task.destroy();
          Daemons.close(errors.plain());
          caller.plain().close();
        });
  }
}
