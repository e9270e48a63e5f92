package jmpi.launcher.ssh;

import static java.lang.ProcessBuilder.Redirect.DISCARD;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteProcess;
import jmpi.launcher.staging.RemoteShell;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/** Opens shells by Apache MINA SSHD, over one connection a host. */
public final class SshShell implements RemoteShell {
  /** As with ssh, for a connection that ends with no exit status. */
  private static final int LOST = 255;

  private final Configuration configuration;
  private final Connector connector;
  private final Duration hostTimeout;

  private SshShell(Configuration configuration, Duration hostTimeout, Duration wait) {
    this.configuration = configuration;
    this.connector = new Connector(configuration, hostTimeout, wait);
    this.hostTimeout = hostTimeout;
  }

  /**
   * Starts the client.
   *
   * @param configFile the value of ssh's -F, if any
   * @param options values of ssh's -o
   * @param hostTimeout how long a host may take to answer
   * @param wait how long to keep trying a host that cannot be reached
   */
  public static RemoteShell open(
      @Nullable Path configFile,
      List<String> options,
      Map<String, String> environment,
      Duration hostTimeout,
      Duration wait) {
    JdkEd25519.register();
    return new SshShell(new Configuration(configFile, options, environment), hostTimeout, wait);
  }

  @Override
  public Process open(Host host) throws InterruptedException {
    ClientSession session;
    try {
      session = connector.connect(configuration.of(host));
    } catch (Connector.NeedsOpenSsh e) {
      return CommandShell.ofWords(openSsh()).open(host);
    } catch (Connector.Refused e) {
      if (!openSshLogsIn(host)) {
        throw LaunchException.failure(String.valueOf(e.getMessage()));
      }
      return CommandShell.ofWords(openSsh()).open(host);
    }
    try {
      ChannelExec channel = session.createExecChannel(PROGRAM);
      CompletableFuture<Integer> status = new CompletableFuture<>();
      channel.addCloseFutureListener(
          _ -> status.complete(Objects.requireNonNullElse(channel.getExitStatus(), LOST)));
      channel.open().verify(hostTimeout);
      return new RemoteProcess(
          channel.getInvertedIn(),
          channel.getInvertedOut(),
          channel.getInvertedErr(),
          status,
          () -> session.close(true));
    } catch (IOException e) {
      session.close(true);
      throw LaunchException.failure(
          "%s: logged in, but cannot run a command: %s; check that ssh %s true works"
              .formatted(host.name(), e.getMessage(), host.name()));
    }
  }

  private List<String> openSsh() {
    List<String> words = configuration.sshCommand();
    words.add("-T");
    return words;
  }

  /**
   * Whether the system's ssh gets in with no question to the user. It has more ways than SSHD, such
   * as Kerberos and agent keys that are bound to a destination.
   */
  private boolean openSshLogsIn(Host host) throws InterruptedException {
    List<String> words = openSsh();
    words.addAll(1, List.of("-o", "BatchMode=yes"));
    ProcessBuilder builder = CommandShell.command(words, host);
    // BatchMode does not reach the ssh of a jump host.
    builder.environment().putAll(Map.of("SSH_ASKPASS", "false", "SSH_ASKPASS_REQUIRE", "force"));
    try {
      Process ssh = builder.redirectOutput(DISCARD).redirectError(DISCARD).start();
      try {
        ssh.getOutputStream().close();
        return ssh.waitFor(hostTimeout) && ssh.exitValue() == 0;
      } finally {
        ssh.destroy();
      }
    } catch (IOException noSsh) {
      return false;
    }
  }

  @Override
  public void close() {
    connector.close();
  }
}
