package jmpi.launcher.ssh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.util.net.SshdSocketAddress;

/** Logs in to hosts, directly or through jump hosts, and puts failures in the user's terms. */
final class Connector {
  private static final int MAX_JUMPS = 8;
  private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
  private static final Pattern HOP =
      Pattern.compile("(?:ssh://)?(?:(.+)@)?(?:\\[(.+)]|([^:\\[]+))(?::([0-9]{1,5}))?");

  /** A failure that may pass, as it does when a host is still starting. */
  private static final class Unreachable extends Exception {
    private static final long serialVersionUID = 1;

    Unreachable(String causeAndFix) {
      super(causeAndFix);
    }
  }

  /** The host, or a jump host on the way to it, is set up in a way that SSHD cannot follow. */
  static final class NeedsOpenSsh extends Exception {
    private static final long serialVersionUID = 1;
  }

  /** The host, or a jump host, answered, but the login failed. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String message) {
      super(message);
    }
  }

  private final Client client = Client.started();
  private final Configuration jumpConfiguration;
  private final KeyFiles keyFiles;
  private final Duration hostTimeout;
  private final Duration wait;

  /** By chain. All hosts share one login, since sshd drops a crowd of them (MaxStartups). */
  private final Map<String, FutureTask<ClientSession>> jumps = new ConcurrentHashMap<>();

  Connector(Configuration configuration, Duration hostTimeout, Duration wait) {
    this.jumpConfiguration = configuration.forJumpHosts();
    this.keyFiles = new KeyFiles(new Prompt(configuration.environment()));
    this.hostTimeout = hostTimeout;
    this.wait = wait;
  }

  ClientSession connect(Settings host) throws InterruptedException, NeedsOpenSsh, Refused {
    return connect(host, host.get("proxyjump"), List.of());
  }

  /** The last argument has the chains of jump hosts that are waiting for this login. */
  private ClientSession connect(Settings host, Optional<String> chain, List<String> waiting)
      throws InterruptedException, NeedsOpenSsh, Refused {
    if (host.needsOpenSsh()) {
      throw new NeedsOpenSsh();
    }
    String name = waiting.isEmpty() ? host.alias() : "jump host " + host.alias();
    Optional<ClientSession> jump =
        chain.isEmpty() ? Optional.empty() : Optional.of(jump(chain.get(), waiting));
    long deadline = System.nanoTime() + wait.toNanos();
    while (true) {
      try {
        Login login = new Login(host, keyFiles);
        return jump.isPresent() ? through(jump.get(), login) : directly(login);
      } catch (Unreachable e) {
        if (System.nanoTime() - deadline >= 0) {
          String tried = wait.isZero() ? "" : " (tried for " + wait.toSeconds() + " s)";
          throw LaunchException.failure(name + ": " + e.getMessage() + tried);
        }
        Thread.sleep(RETRY_PAUSE);
      } catch (IOException e) {
        throw new Refused(name + ": " + e.getMessage());
      }
    }
  }

  private ClientSession jump(String chain, List<String> waiting)
      throws InterruptedException, NeedsOpenSsh, Refused {
    int comma = chain.lastIndexOf(',');
    Matcher hop = HOP.matcher(chain.substring(comma + 1));
    if (!hop.matches() || waiting.contains(chain) || waiting.size() >= MAX_JUMPS) {
      throw LaunchException.usage("ProxyJump " + chain + " is malformed, or leads back to itself");
    }
    String name = hop.group(2) == null ? hop.group(3) : hop.group(2);
    int port = hop.group(4) == null ? 0 : Integer.parseInt(hop.group(4));
    List<String> nowWaiting = new ArrayList<>(waiting);
    nowWaiting.add(chain);
    FutureTask<ClientSession> login =
        jumps.computeIfAbsent(
            chain,
            _ ->
                new FutureTask<>(
                    () -> {
                      Settings last =
                          jumpConfiguration.of(new Host(name, hop.group(1), port, false));
                      Optional<String> before =
                          comma < 0
                              ? last.get("proxyjump")
                              : Optional.of(chain.substring(0, comma));
                      return connect(last, before, nowWaiting);
                    }));
    login.run(); // Does nothing if another host's thread got here first.
    try {
      return login.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof NeedsOpenSsh cause) {
        throw cause;
      }
      if (e.getCause() instanceof Refused cause) {
        throw cause;
      }
      throw e.getCause() instanceof LaunchException cause
          ? cause
          : LaunchException.failure("jump host " + name + ": " + e.getCause());
    }
  }

  private ClientSession directly(Login login) throws Unreachable, IOException {
    Settings host = login.settings();
    List<InetAddress> addresses;
    try {
      addresses = List.of(InetAddress.getAllByName(host.hostName()));
    } catch (UnknownHostException e) {
      throw new Unreachable(
          "the name %s does not resolve; check its spelling, or give its address"
              .formatted(host.hostName()));
    }
    for (int i = 0; ; i++) {
      try {
        return logIn(login, addresses.get(i), host.port(), "port " + host.port());
      } catch (Unreachable e) {
        if (i == addresses.size() - 1) {
          throw e;
        }
      }
    }
  }

  /** SSHD tunnels only through a local port, which is closed again as soon as it has been used. */
  private ClientSession through(ClientSession jump, Login login) throws Unreachable, IOException {
    Settings host = login.settings();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    SshdSocketAddress entrance =
        jump.startLocalPortForwarding(
            new SshdSocketAddress(loopback.getHostAddress(), 0),
            new SshdSocketAddress(host.hostName(), host.port()));
    try {
      String way = "port " + host.port() + " through " + Login.of(jump).settings().alias();
      return logIn(login, loopback, entrance.getPort(), way);
    } finally {
      jump.stopLocalPortForwarding(entrance);
    }
  }

  private ClientSession logIn(Login login, InetAddress address, int port, String way)
      throws Unreachable, IOException {
    Duration patience =
        login
            .settings()
            .get("connecttimeout")
            .filter(seconds -> seconds.matches("[1-9][0-9]{0,5}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
            .orElse(hostTimeout);
    String silence = "no answer within " + patience.toSeconds() + " s";
    // SSHD checks a host's certificate against the name that the address carries.
    InetAddress named = InetAddress.getByAddress(login.principal(), address.getAddress());
    InetAddress target = address.isLinkLocalAddress() ? address : named;
    ConnectFuture connecting = client.connect(login, new InetSocketAddress(target, port));
    if (!connecting.await(patience) || !connecting.isConnected()) {
      String cause = connecting.isDone() ? describe(connecting.getException()) : silence;
      connecting.cancel();
      throw unreachable(way, cause);
    }
    ClientSession session = connecting.getSession();
    Throwable failure;
    try {
      AuthFuture done = session.auth();
      boolean excused = true;
      while (excused && !done.await(patience)) {
        excused = keyFiles.heldUpWithin(patience);
      }
      if (done.isSuccess()) {
        return session;
      }
      failure = done.isDone() ? done.getException() : new IOException(silence);
    } catch (IOException | IllegalStateException closedAlready) {
      failure = closedAlready;
    }
    boolean greeted = session.getServerVersion() != null;
    session.close(true);
    if (!greeted) {
      throw unreachable(way, failure instanceof SshException ? "no greeting" : describe(failure));
    }
    throw new IOException(login.objection().orElse(refusal(login, failure)), failure);
  }

  private static String refusal(Login login, Throwable failure) {
    return failure instanceof SshException e
            && e.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
        ? login.identities().refusal()
        : "the SSH login failed: " + describe(failure);
  }

  private static Unreachable unreachable(String way, String cause) {
    return new Unreachable(
        "cannot reach sshd on %s: %s; check that the host is up and that ssh can log in to it"
            .formatted(way, cause));
  }

  private static String describe(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
  }

  void close() {
    client.close(true);
  }
}
