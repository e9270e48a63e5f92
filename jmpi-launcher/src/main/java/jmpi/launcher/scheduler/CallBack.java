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
 */
final class CallBack {
  static final int TOKEN_BYTES = 32;

  private CallBack() {}

  /** The arguments are jmpirun's host, port and fingerprint. */
  static void main(String[] arguments) throws InterruptedException {
    try {
      System.exit(serve(arguments[0], Integer.parseInt(arguments[1]), arguments[2]));
    } catch (IOException e) {
      System.err.println("cannot connect back to jmpirun on " + arguments[0] + ": " + e);
      System.exit(1);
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
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    Files.createDirectory(Path.of(voucher(token))).toFile().deleteOnExit();
    try (Socket plain = new Socket(host, port)) {
      SSLSocket socket = TlsIdentity.connect(plain, HexFormat.of().parseHex(fingerprint));
      socket.getOutputStream().write(token);
      Process shell =
          new ProcessBuilder(RemoteShell.PROGRAM)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      InputStream input = socket.getInputStream();
      Thread.ofPlatform().daemon().start(() -> pump(input, shell.getOutputStream()));
      pump(shell.getInputStream(), outputOf(socket));
      shell.getInputStream().close();
      return shell.waitFor();
    }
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
