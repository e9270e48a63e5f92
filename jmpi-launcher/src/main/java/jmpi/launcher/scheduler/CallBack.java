package jmpi.launcher.scheduler;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.HexFormat;
import jmpi.launcher.staging.RemoteShell;

/**
 * The far end of {@link CallBackShell}: connects to jmpirun, and runs a shell on the connection.
 */
final class CallBack {
  private CallBack() {}

  /** The arguments are jmpirun's host, port and public key. */
  static void main(String[] arguments) throws InterruptedException {
    try {
      System.exit(serve(arguments[0], Integer.parseInt(arguments[1]), arguments[2]));
    } catch (IOException e) {
      System.err.println("cannot connect back to jmpirun on " + arguments[0] + ": " + e);
      System.exit(1);
    }
  }

  /** The folder by which a process of the job's user vouches for a public key. */
  static String voucher(byte[] publicKey) {
    return "/tmp/jmpi-" + HexFormat.of().formatHex(publicKey);
  }

  private static int serve(String host, int port, String jmpirunsKey)
      throws IOException, InterruptedException {
    KeyPair own = SealedLink.newKey();
    Path voucher = Files.createDirectory(Path.of(voucher(own.getPublic().getEncoded())));
    voucher.toFile().deleteOnExit();
    try (Socket socket = new Socket(host, port)) {
      socket.getOutputStream().write(own.getPublic().getEncoded());
      SealedLink link = new SealedLink(socket, own, HexFormat.of().parseHex(jmpirunsKey));
      Process shell =
          new ProcessBuilder(RemoteShell.PROGRAM)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      InputStream input = link.input();
      Thread.ofPlatform().daemon().start(() -> pump(input, shell.getOutputStream()));
      pump(shell.getInputStream(), link.output());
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
