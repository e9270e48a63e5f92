package jmpi.launcher.ssh;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.common.signature.SignatureFactoriesManager;
import org.apache.sshd.core.CoreModuleProperties;

/** SSHD's client, with every decision about configuration and keys left to a {@link Login}. */
final class Client extends SshClient {
  private Client() {}

  static Client started() {
    Client client =
        (Client)
            ClientBuilder.builder()
                .factory(Client::new)
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .serverKeyVerifier((session, _, key) -> Login.of(session).trusts(key))
                .globalRequestHandlers(List.of())
                .build();
    Sshd.tune(client);
    // SSHD checks a host's certificate in every key exchange but these.
    client.setKeyExchangeFactories(
        client.getKeyExchangeFactories().stream()
            .filter(exchange -> !exchange.getName().contains("group-exchange"))
            .toList());
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setUserAuthFactories(List.of(new KeyLogin()));
    client.addSessionListener(
        new SessionListener() {
          @Override
          public void sessionCreated(Session session) {
            Login login = Login.of((ClientSession) session);
            session.setSignatureFactories(login.ordered(client.getSignatureFactories()));
          }
        });
    CoreModuleProperties.AUTH_TIMEOUT.set(client, Duration.ZERO);
    client.start();
    return client;
  }

  /** Connects to exactly this address; SSHD's public methods would look the name up again. */
  ConnectFuture connect(Login login, InetSocketAddress address) throws IOException {
    Settings host = login.settings();
    return doConnect(
        host.user(),
        address,
        AttributeRepository.ofKeyValuePair(Login.KEY, login),
        null,
        KeyIdentityProvider.EMPTY_KEYS_PROVIDER,
        new HostConfigEntry("", host.hostName(), host.port(), host.user()));
  }

  private static final class KeyLogin extends UserAuthPublicKeyFactory {
    @Override
    public UserAuthPublicKey createUserAuth(ClientSession session) {
      return new UserAuthPublicKey() {
        @Override
        protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
            ClientSession session, SignatureFactoriesManager manager) {
          return Login.of(session).identities().iterator();
        }
      };
    }
  }
}
