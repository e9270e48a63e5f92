package jmpi.launcher.ssh;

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
      List<String> ssh = configuration.sshCommand();
      ssh.add("-T");
      return CommandShell.ofWords(ssh).open(host);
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

  @Override
  public void close() {
    connector.close();
  }
}
