package jmpi.launcher.scheduler;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLSocket;
import jmpi.internal.tls.TlsIdentity;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.protocol.Installation;
import jmpi.launcher.staging.RemoteShell;

/**
 * The far end of {@link CallBackShell}: connects to jmpirun, and runs a shell on the connection.
 * Once jmpirun has accepted that, a second connection carries the shell's errors.
 */
final class CallBack {
  static final int TOKEN_BYTES = 32;

  /** The exit status for a failed connection, since PBS passes on none of a task's messages. */
  static final int CANNOT_CONNECT = 69;

  private static final long LAST_ERRORS_MILLIS = 500;

  private CallBack() {}

  /** The arguments are jmpirun's host, port and fingerprint. */
  static void main(String[] arguments) throws InterruptedException {
    try {
      System.exit(serve(arguments[0], Integer.parseInt(arguments[1]), arguments[2]));
    } catch (IOException e) {
      System.err.println("cannot connect back to jmpirun on " + arguments[0] + ": " + e);
      System.exit(CANNOT_CONNECT);
    }
  }

  /**
   * The words that run a main class of jmpi's in a small JVM, on a host with the same files. They
   * name no collector, which would clash with one in the user's variables; with one processor the
   * JVM takes the serial one.
   */
  static List<String> command(Class<?> main) {
    return List.of(
        Installation.java().toString(),
        "-XX:ActiveProcessorCount=1",
        "-XX:-UsePerfData",
        "-Xms32m",
        "-Xmx32m",
        "-XX:CompressedClassSpaceSize=16m",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        Installation.home().resolve(Installation.LAUNCHER).toString(),
        main.getName());
  }

  static byte[] newToken() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return token;
  }

  /** What stands for a token where others can read it. */
  static String hash(byte[] token) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  /** The folder by which a process of the job's user vouches for a token. */
  static String voucher(String tokenHash) {
    return "/tmp/jmpi-" + tokenHash;
  }

  /** A connection's output, whose close ends the other side's input and leaves this side's open. */
  static OutputStream outputOf(SSLSocket socket) throws IOException {
    return new BufferedOutputStream(socket.getOutputStream()) {
      @Override
      public void close() throws IOException {
        flush();
        socket.shutdownOutput();
      }
    };
  }

  private static int serve(String host, int port, String fingerprint)
      throws IOException, InterruptedException {
    byte[] token = newToken();
    Files.createDirectory(Path.of(voucher(hash(token)))).toFile().deleteOnExit();
    try (Socket plain = new Socket(host, port)) {
      SSLSocket io = introduce(plain, fingerprint, token);
      if (io.getInputStream().read() < 0) {
        throw new IOException("it has refused this task");
      }
      try (Socket errors = new Socket(host, port)) {
        return runShell(io, introduce(errors, fingerprint, token));
      }
    }
  }

  /** Gives the shell's exit status. */
  static int runShell(SSLSocket io, SSLSocket errors) throws IOException, InterruptedException {
    InputStream input = io.getInputStream();
    OutputStream toErrors = outputOf(errors);
    Process shell = new ProcessBuilder(RemoteShell.PROGRAM).start();
    Daemons.start("jmpi-input", () -> pump(input, shell.getOutputStream()));
    Thread last = Daemons.start("jmpi-errors", () -> pump(shell.getErrorStream(), toErrors));
    pump(shell.getInputStream(), outputOf(io));
    shell.getInputStream().close();
    int status = shell.waitFor();
    last.join(LAST_ERRORS_MILLIS);
    return status;
  }

  static SSLSocket introduce(Socket plain, String fingerprint, byte[] token) throws IOException {
    SSLSocket socket = TlsIdentity.connect(plain, HexFormat.of().parseHex(fingerprint));
    socket.getOutputStream().write(token);
    return socket;
  }

  private static void pump(InputStream from, OutputStream to) {
    byte[] buffer = new byte[32 * 1024];
    try (to) {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException ignored) {
      // Either end has gone, and the other one learns it from the closed stream.
    }
  }
}
