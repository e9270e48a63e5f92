package jmpi.launcher.ssh;

import java.security.PublicKey;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.signature.Signature;

/** One attempt to log in to one host: what SSHD's call-backs need to know, and what they found. */
final class Login {
  static final AttributeRepository.AttributeKey<Login> KEY =
      new AttributeRepository.AttributeKey<>();

  private final Settings settings;
  private final KnownHosts knownHosts;
  private final Identities identities;
  private volatile Optional<String> objection = Optional.empty();

  Login(Settings settings, KeyFiles keyFiles) {
    this.settings = settings;
    this.knownHosts = new KnownHosts(settings);
    this.identities = new Identities(settings, keyFiles);
  }

  static Login of(ClientSession session) {
    return session.getConnectionContext().getAttribute(KEY);
  }

  Settings settings() {
    return settings;
  }

  Identities identities() {
    return identities;
  }

  String principal() {
    return knownHosts.principal();
  }

  /**
   * The host key algorithms, best first. A host has several keys and shows the first that it is
   * asked for, which must be one that is known. With none known, ssh would record Ed25519's.
   */
  List<NamedFactory<Signature>> ordered(List<NamedFactory<Signature>> algorithms) {
    return algorithms.stream()
        .sorted(
            (one, other) -> Arrays.compare(drawbacks(one.getName()), drawbacks(other.getName())))
        .toList();
  }

  private boolean[] drawbacks(String algorithm) {
    boolean known = knownHosts.knows(algorithm);
    return new boolean[] {
      !known, algorithm.contains("-cert-") != known, !algorithm.startsWith("ssh-ed25519")
    };
  }

  boolean trusts(PublicKey hostKey) {
    objection = knownHosts.objection(hostKey);
    return objection.isEmpty();
  }

  /** Why the host's key was refused, if it was. */
  Optional<String> objection() {
    return objection;
  }
}
