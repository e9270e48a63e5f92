package jmpi.launcher.scheduler;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLSocket;
import jmpi.internal.tls.TlsIdentity;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.staging.RemoteProcess;

/**
 * A connection to jmpirun that says it is from a task of the job. It is trusted only once the
 * scheduler has shown that such a task made its token.
 */
record Caller(Socket plain, SSLSocket tls, String tokenHash) {
  private static final int SILENCE_MILLIS = 10_000;

  /** Takes a caller. If it throws, the connection is closed. */
  interface Handler {
    void take(Caller caller) throws IOException, InterruptedException;
  }

  /**
   * Returns when the server is closed. Each caller is heard on a thread of its own, so that silent
   * ones hold up nobody.
   */
  static void acceptAll(ServerSocket server, TlsIdentity own, Handler handler) {
    try {
      while (true) {
        Socket socket = server.accept();
        Thread.ofVirtual().start(() -> hear(socket, own, handler));
      }
    } catch (IOException ignored) {
      // No more are expected.
    }
  }

  private static void hear(Socket socket, TlsIdentity own, Handler handler) {
    try {
      socket.setSoTimeout(SILENCE_MILLIS);
      SSLSocket tls = own.accept(socket);
      byte[] token = new byte[CallBack.TOKEN_BYTES];
      new DataInputStream(tls.getInputStream()).readFully(token);
      handler.take(new Caller(socket, tls, CallBack.hash(token)));
    } catch (IOException | InterruptedException stranger) {
      Daemons.close(socket);
    }
  }

  /** The shell whose input and output this connection carries. */
  Process asShell(Caller errors, CompletableFuture<Integer> status, Runnable onDestroy)
      throws IOException {
    plain.setSoTimeout(0);
    errors.plain.setSoTimeout(0);
    return new RemoteProcess(
        CallBack.outputOf(tls),
        tls.getInputStream(),
        errors.tls.getInputStream(),
        status,
        () -> {
          onDestroy.run();
          Daemons.close(errors.plain);
          plain.close();
        });
  }
}
