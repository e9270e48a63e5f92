package jmpi.queue.power;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;

/** Switches hosts on and off, and sees whether they are up. */
public final class Switches {
  /** Stands for the host's name in a command. */
  static final String HOST = "{host}";

  private static final int SSH_PORT = 22;
  private static final int ANSWER_MILLIS = 5000;
  private static final long CHECK_COMMAND_MILLIS = 30_000;
  private static final long RECHECK_MILLIS = 1000;

  /** What ssh gives when its connection ends, as it does with a host that is going down. */
  private static final int CONNECTION_LOST = 255;

  private final PowerSettings settings;

  public Switches(PowerSettings settings) {
    this.settings = settings;
  }

  public void on(String host) throws IOException, InterruptedException {
    Optional<String> mac = settings.mac(host);
    if (mac.isPresent()) {
      WakeOnLan.send(mac.get(), settings.text(Setting.BROADCAST));
      return;
    }
    UserCommand.Outcome outcome = run(Setting.ON, host, settings.millis(Setting.TIMEOUT_SECONDS));
    if (outcome.status() != 0) {
      throw new IOException("the command " + outcome.complaint());
    }
  }

  /** Gives what the command said if it lost its connection, which may or may not be a failure. */
  public Optional<String> off(String host) throws IOException, InterruptedException {
    UserCommand.Outcome outcome = run(Setting.OFF, host, settings.millis(Setting.TIMEOUT_SECONDS));
    if (outcome.status() != 0 && outcome.status() != CONNECTION_LOST) {
      throw new IOException("the command " + outcome.complaint());
    }
    return outcome.status() == 0
        ? Optional.empty()
        : Optional.of("the command " + outcome.complaint());
  }

  /** Waits for a host to stop answering, and says whether it has in time. */
  public boolean goesDown(String host) throws InterruptedException {
    long began = System.nanoTime();
    while (isUp(host, 0)) {
      if ((System.nanoTime() - began) / 1_000_000 >= settings.millis(Setting.TIMEOUT_SECONDS)) {
        return false;
      }
      Thread.sleep(RECHECK_MILLIS);
    }
    return true;
  }

  /** The port is that of its SSH server, or 0 for the usual one. */
  public boolean isUp(String host, int port) throws InterruptedException {
    try {
      return settings.has(Setting.CHECK)
          ? run(Setting.CHECK, host, CHECK_COMMAND_MILLIS).status() == 0
          : greets(host, port == 0 ? SSH_PORT : port);
    } catch (IOException noAnswer) {
      return false;
    }
  }

  private static boolean greets(String host, int port) throws IOException {
    try (Socket server = new Socket()) {
      server.connect(new InetSocketAddress(host, port), ANSWER_MILLIS);
      server.setSoTimeout(ANSWER_MILLIS);
      return new String(server.getInputStream().readNBytes(4), US_ASCII).equals("SSH-");
    }
  }

  /** Hostfiles and host lists allow no name in which a shell would find anything to obey. */
  private UserCommand.Outcome run(Setting command, String host, long millis)
      throws IOException, InterruptedException {
    if (!settings.has(command)) {
      throw new IOException("the power settings have no command " + command.key());
    }
    return UserCommand.run(settings.text(command).replace(HOST, host), Map.of(), "", millis);
  }
}
