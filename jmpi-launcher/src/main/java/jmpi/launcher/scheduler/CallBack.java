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
import javax.net.ssl.SSLSocket;
import jmpi.internal.tls.TlsIdentity;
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
   * The folder by which a process of the job's user vouches for a token. Others can list it, so it
   * is named by the token's hash.
   */
  static String voucher(byte[] token) {
    try {
      return "/tmp/jmpi-"
          + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  /** A connection's output, whose close ends the other side's input and leaves this side's open. */
  static OutputStream outputOf(Socket socket) throws IOException {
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
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    Files.createDirectory(Path.of(voucher(token))).toFile().deleteOnExit();
    try (Socket plain = new Socket(host, port)) {
      SSLSocket socket = introduce(plain, fingerprint, token);
      InputStream input = socket.getInputStream();
      if (input.read() < 0) {
        throw new IOException("it has refused this task");
      }
      try (Socket plainErrors = new Socket(host, port)) {
        OutputStream errors = outputOf(introduce(plainErrors, fingerprint, token));
        Process shell = new ProcessBuilder(RemoteShell.PROGRAM).start();
        Thread.ofPlatform().daemon().start(() -> pump(input, shell.getOutputStream()));
        Thread last =
            Thread.ofPlatform().daemon().start(() -> pump(shell.getErrorStream(), errors));
        pump(shell.getInputStream(), outputOf(socket));
        shell.getInputStream().close();
        int status = shell.waitFor();
        last.join(LAST_ERRORS_MILLIS);
        return status;
      }
    }
  }

  private static SSLSocket introduce(Socket plain, String fingerprint, byte[] token)
      throws IOException {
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
