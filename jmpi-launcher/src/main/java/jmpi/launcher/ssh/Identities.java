package jmpi.launcher.ssh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.signature.SignatureFactoriesManager;

/** The keys to offer one host, in ssh's order, with a note on each for when all are refused. */
final class Identities {
  private final Settings settings;
  private final KeyFiles keyFiles;
  private final List<Path> files;
  private final List<PublicKey> offered = new ArrayList<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();

  Identities(Settings settings, KeyFiles keyFiles) {
    this.settings = settings;
    this.keyFiles = keyFiles;
    this.files = settings.files("identityfile");
  }

  /** The agent's keys and then the files', each of which is opened only when its turn comes. */
  Iterator<PublicKeyIdentity> iterator() {
    return Stream.concat(fromAgent().stream(), files.stream())
        .<PublicKeyIdentity>mapMulti(
            (source, sink) -> {
              if (source instanceof Path file) {
                fromFile(file).forEach(sink);
              } else {
                sink.accept((PublicKeyIdentity) source);
              }
            })
        .iterator();
  }

  /** Why the login was refused, and the fix. */
  String refusal() {
    return notes.isEmpty()
        ? "there is no SSH key to log in with; make one with ssh-keygen and install it with"
            + " ssh-copy-id, or use --launch-agent ssh for other kinds of login"
        : "it accepted no SSH key for user %s (tried %s); install one with ssh-copy-id, or use"
                .formatted(settings.user(), String.join(", ", notes))
            + " --launch-agent ssh for other kinds of login";
  }

  private List<PublicKeyIdentity> fromAgent() {
    String socket = settings.all("identityagent").stream().findFirst().orElse("SSH_AUTH_SOCK");
    if (socket.equals("SSH_AUTH_SOCK") || socket.matches("\\$\\w+")) {
      socket = settings.environment().getOrDefault(socket.replace("$", ""), "none");
    }
    if (socket.isEmpty() || socket.equals("none")) {
      return List.of();
    }
    KeyAgent agent = new KeyAgent(settings.path(socket));
    List<PublicKey> configured = files.stream().flatMap(f -> publicHalf(f).stream()).toList();
    List<PublicKeyIdentity> first = new ArrayList<>();
    List<PublicKeyIdentity> rest = new ArrayList<>();
    try {
      for (Map.Entry<PublicKey, String> held : agent.getIdentities()) {
        PublicKey key = held.getKey();
        boolean named = contains(configured, certified(key));
        if (named || !settings.isOn("identitiesonly")) {
          for (PublicKey shown : Stream.concat(certificates(key), Stream.of(key)).toList()) {
            if (!contains(offered, shown)) {
              (named ? first : rest).add(new AgentIdentity(shown, agent, key));
              offered.add(shown);
            }
          }
          notes.add("ssh-agent's key " + held.getValue());
        }
      }
    } catch (IOException e) {
      notes.add("ssh-agent at " + socket + ", which does not answer");
    }
    first.addAll(rest);
    return first;
  }

  private List<PublicKeyIdentity> fromFile(Path file) {
    if (!Files.exists(file) || file.toString().endsWith(".pub")) {
      return List.of();
    }
    try {
      Optional<KeyPair> open = keyFiles.open(file);
      Optional<PublicKey> known = open.map(KeyPair::getPublic).or(() -> publicHalf(file));
      if (known.filter(key -> contains(offered, key)).isPresent()) {
        return List.of(); // The agent has signed with it, and with its certificates.
      }
      if (open.isEmpty() && (settings.isOn("batchmode") || !keyFiles.canAsk())) {
        notes.add(file + ", which needs its passphrase: run ssh-add first");
        return List.of();
      }
      PublicKey key = known.isPresent() ? known.get() : keyFiles.unlock(file).getPublic();
      notes.add(file.toString());
      Callable<KeyPair> signer = () -> open.isPresent() ? open.get() : keyFiles.unlock(file);
      return Stream.concat(certificates(key), Stream.of(key))
          .<PublicKeyIdentity>map(candidate -> new FileIdentity(candidate, signer))
          .toList();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      notes.add(file + ", which cannot be used: " + e.getMessage());
      return List.of();
    }
  }

  private Stream<PublicKey> certificates(PublicKey key) {
    return Stream.concat(
            settings.files("certificatefile").stream(),
            files.stream().map(file -> Path.of(file + "-cert.pub")))
        .flatMap(path -> KeyFiles.publicKey(path).stream())
        .filter(found -> KeyUtils.compareKeys(certified(found), key));
  }

  private static Optional<PublicKey> publicHalf(Path file) {
    return KeyFiles.publicKey(file.toString().endsWith(".pub") ? file : Path.of(file + ".pub"));
  }

  private static PublicKey certified(PublicKey key) {
    return key instanceof OpenSshCertificate certificate ? certificate.getCertPubKey() : key;
  }

  private static boolean contains(List<PublicKey> keys, PublicKey key) {
    return keys.stream().anyMatch(other -> KeyUtils.compareKeys(other, key));
  }

  /**
   * Needs the private key, and so the passphrase, only once a host has agreed to the public one.
   */
  private record FileIdentity(PublicKey key, Callable<KeyPair> signer)
      implements PublicKeyIdentity {
    @Override
    public KeyPair getKeyIdentity() {
      return new KeyPair(key, null);
    }

    @Override
    public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data)
        throws Exception {
      KeyPair pair = new KeyPair(key, signer.call().getPrivate());
      return new KeyPairIdentity((SignatureFactoriesManager) session, null, pair)
          .sign(session, algorithm, data);
    }
  }

  /** A key that the agent holds, or a certificate for it that the agent need not know of. */
  private record AgentIdentity(PublicKey shown, KeyAgent agent, PublicKey held)
      implements PublicKeyIdentity {
    @Override
    public KeyPair getKeyIdentity() {
      return new KeyPair(shown, null);
    }

    @Override
    public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data)
        throws IOException {
      String plain = KeyUtils.getSignatureAlgorithm(algorithm, shown);
      return Map.entry(algorithm, agent.sign(session, held, plain, data).getValue());
    }
  }
}
