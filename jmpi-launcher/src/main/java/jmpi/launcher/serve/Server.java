package jmpi.launcher.serve;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.launcher.ssh.Sshd;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.channel.RequestHandler;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.ServerBuilder;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.ChannelSessionFactory;
import org.apache.sshd.server.forward.RejectAllForwardingFilter;
import org.apache.sshd.server.session.ServerSession;

/** SSHD's server, cut down to logins by key and to commands: no terminal, tunnel or subsystem. */
final class Server implements AutoCloseable {
  private static final Duration LOGIN_TIME = Duration.ofSeconds(60);

  private final SshServer server;
  private final AuthorizedKeys authorized;
  private final Set<ShellCommand> running = ConcurrentHashMap.newKeySet();

  /** Starts to listen. */
  Server(InetSocketAddress address, List<KeyPair> hostKeys, AuthorizedKeys authorized)
      throws IOException {
    this.authorized = authorized;
    server =
        ServerBuilder.builder()
            .publickeyAuthenticator((_, key, session) -> admits(key, session))
            .signatureFactories(
                List.of(
                    BuiltinSignatures.ed25519,
                    BuiltinSignatures.nistp256,
                    BuiltinSignatures.nistp384,
                    BuiltinSignatures.nistp521,
                    BuiltinSignatures.rsaSHA512,
                    BuiltinSignatures.rsaSHA256))
            .channelFactories(List.of(new WithoutTerminal()))
            .forwardingFilter(RejectAllForwardingFilter.INSTANCE)
            .build();
    Sshd.tune(server);
    CoreModuleProperties.AUTH_TIMEOUT.set(server, LOGIN_TIME);
    server.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE));
    server.setKeyPairProvider(KeyPairProvider.wrap(hostKeys));
    server.setCommandFactory((_, line) -> new ShellCommand(List.of("-c", line), running));
    server.setShellFactory(_ -> new ShellCommand(List.of(), running));
    if (!address.getAddress().isAnyLocalAddress()) {
      server.setHost(address.getAddress().getHostAddress());
    }
    server.setPort(address.getPort());
    server.start();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) server.getBoundAddresses().iterator().next();
  }

  static String describe(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    String text = host instanceof Inet6Address ? "[%s]:%d" : "%s:%d";
    return host.isAnyLocalAddress()
        ? "*:" + address.getPort()
        : text.formatted(host.getHostAddress(), address.getPort());
  }

  /** The user's name counts for nothing: without root there is one account to run commands as. */
  private boolean admits(PublicKey key, ServerSession session) {
    boolean admitted = authorized.admit(key, Server::say);
    if (!admitted) {
      say(
          "refused the key %s from %s"
              .formatted(
                  KeyUtils.getFingerPrint(key),
                  describe((InetSocketAddress) session.getClientAddress())));
    }
    return admitted;
  }

  private static void say(String message) {
    System.err.println("jmpirun serve: " + message);
  }

  /** Ends the commands while their clients are still there to hear why. */
  @Override
  public void close() {
    List<ShellCommand> commands = List.copyOf(running);
    commands.forEach(ShellCommand::end);
    commands.forEach(ShellCommand::awaitEnd);
    server.close(true);
  }

  /** SSHD would grant a terminal that is none, and the client would then stop echoing. */
  private static final class WithoutTerminal extends ChannelSessionFactory {
    @Override
    public Channel createChannel(Session session) {
      return new ChannelSession() {
        @Override
        protected RequestHandler.Result handlePtyReq(Buffer buffer, boolean wantReply) {
          return RequestHandler.Result.ReplyFailure;
        }
      };
    }
  }
}
