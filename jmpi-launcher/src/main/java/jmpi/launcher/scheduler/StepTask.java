package jmpi.launcher.scheduler;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SSLSocket;
import jmpi.internal.bootstrap.SignalAction;

/**
 * The far end of {@link SlurmStep}, on one node. Over a connection of its own it is sent the number
 * of a shell to start, and answers with that number and the exit status. Each shell has two further
 * connections: one for its input and output, and one for its errors.
 */
final class StepTask {
  /** The names of the connections. A shell's are followed by its number. */
  static final String OWN = "task";

  static final String IO = "io";
  static final String ERRORS = "errors";

  /** A firewall may drop packets without a word, and the node then gets a step of its own. */
  private static final int CONNECT_MILLIS = 4000;

  private final String node = System.getenv("SLURMD_NODENAME");
  private final byte[] token = CallBack.newToken();
  private final InetSocketAddress jmpirun;
  private final String fingerprint;

  private StepTask(int port, String fingerprint) {
    jmpirun = new InetSocketAddress(System.getenv("SLURM_LAUNCH_NODE_IPADDR"), port);
    this.fingerprint = fingerprint;
  }

  /** The arguments are jmpirun's port and fingerprint. */
  static void main(String[] arguments) {
    // Slurm signals a whole step, and the agent needs its connection to save the job or to end it.
    for (String signal : List.of("HUP", "INT", "TERM", "USR1")) {
      SignalAction.set(signal, () -> {});
    }
    new StepTask(Integer.parseInt(arguments[0]), arguments[1]).serve();
  }

  private void serve() {
    System.out.println(node + " " + CallBack.hash(token));
    try (SSLSocket own = connect(OWN)) {
      DataInputStream requests = new DataInputStream(own.getInputStream());
      DataOutputStream statuses = new DataOutputStream(own.getOutputStream());
      while (true) {
        int shell = requests.readInt();
        Thread.ofPlatform().start(() -> report(shell, runShell(shell), statuses));
      }
    } catch (IOException ignored) {
      // jmpirun has gone or cannot be reached. This JVM ends with its last shell.
    }
  }

  private int runShell(int number) {
    try (SSLSocket io = connect(IO + number);
        SSLSocket errors = connect(ERRORS + number)) {
      return CallBack.runShell(io, errors);
    } catch (IOException | InterruptedException e) {
      return CallBack.CANNOT_CONNECT;
    }
  }

  private synchronized void report(int shell, int status, DataOutputStream statuses) {
    try {
      statuses.writeInt(shell);
      statuses.writeInt(status);
    } catch (IOException ignored) {
      // jmpirun has gone.
    }
  }

  private SSLSocket connect(String name) throws IOException {
    Socket plain = new Socket();
    plain.connect(jmpirun, CONNECT_MILLIS);
    SSLSocket socket = CallBack.introduce(plain, fingerprint, token);
    DataOutputStream out = new DataOutputStream(socket.getOutputStream());
    out.writeUTF(node);
    out.writeUTF(name);
    return socket;
  }
}
