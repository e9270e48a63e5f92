package jmpi.launcher.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.sshd.client.config.hosts.KnownHostDigest;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.config.hosts.KnownHostHashValue;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.jspecify.annotations.Nullable;

/**
 * Judges one host's key as ssh does. SSHD's verifier takes a single file, knows no HostKeyAlias and
 * cannot say which kinds of key to ask the host for.
 */
final class KnownHosts {
  private static final String PLAIN = "";
  private static final String REVOKED = "revoked";
  private static final String AUTHORITY = "cert-authority";
  private static final int SALT_BYTES = 20;
  private static final Object APPENDING = new Object();

  /** A line about this host. Its key is the type, a space and the Base64. */
  private record Entry(String marker, String key, String file, int line, boolean namesPort) {}

  private final Settings settings;
  private final List<Path> userFiles;
  private final String host;
  private final int port;

  /** The lines for this port, and those that name no port, which ssh falls back on. */
  private final List<Entry> entries = new ArrayList<>();

  private Optional<String> unreadRevocation = Optional.empty();
  private Optional<String> unreadKey = Optional.empty();

  KnownHosts(Settings settings) {
    this.settings = settings;
    userFiles = settings.fileList("userknownhostsfile");
    Optional<String> alias = settings.get("hostkeyalias");
    host = alias.orElse(settings.hostName()).toLowerCase(Locale.ROOT);
    port = alias.isPresent() ? SshConstants.DEFAULT_PORT : settings.port();
    Stream.concat(userFiles.stream(), settings.fileList("globalknownhostsfile").stream())
        .forEach(this::read);
  }

  /** The name that a host's certificate must be made out to. */
  String principal() {
    return host;
  }

  /** Whether a key for this signature algorithm could be checked against what is known. */
  boolean knows(String algorithm) {
    if (algorithm.contains("-cert-")) {
      return marked(AUTHORITY).findAny().isPresent();
    }
    String type = KeyUtils.getCanonicalKeyType(algorithm) + " ";
    return plainKeys().anyMatch(entry -> entry.key().startsWith(type));
  }

  /** The cause and the fix, if the key must be refused. A new key that is allowed is recorded. */
  Optional<String> objection(PublicKey offered) {
    PublicKey key = offered;
    String signer = "";
    if (offered instanceof OpenSshCertificate certificate) {
      // SSHD has checked its signature, dates and principals.
      key = certificate.getCertPubKey();
      signer = PublicKeyEntry.toString(certificate.getCaPubKey());
    }
    String text = PublicKeyEntry.toString(key);
    String shown = KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
    if (has(marked(REVOKED), text) || has(marked(REVOKED), signer)) {
      return Optional.of("its host key (" + shown + ") is revoked; ask its administrator");
    }
    if (unreadRevocation.isPresent()) {
      return unreadRevocation;
    }
    if (has(plainKeys(), text) || has(marked(AUTHORITY), signer)) {
      return Optional.empty();
    }
    boolean lax = settings.isOff("stricthostkeychecking");
    Optional<Entry> other = marked(PLAIN).filter(Entry::namesPort).findFirst();
    if (other.isPresent()) {
      return lax ? Optional.empty() : Optional.of(changed(shown, other.get()));
    }
    if (!lax && unreadKey.isPresent()) {
      return unreadKey; // The host may not be new, and so its key may have changed.
    }
    if (lax || settings.get("stricthostkeychecking").orElse("").equalsIgnoreCase("accept-new")) {
      record(text);
      return Optional.empty();
    }
    return Optional.of(
        "its host key (%s) is not in known_hosts; log in once with ssh to check it, or add"
                .formatted(shown)
            + " --ssh-option StrictHostKeyChecking=accept-new");
  }

  private String changed(String shown, Entry known) {
    return "its host key has changed: it offers %s, and %s:%d has another; someone may be posing as"
            .formatted(shown, known.file(), known.line())
        + " it. If the change is expected, run: ssh-keygen -f '%s' -R '%s'"
            .formatted(known.file(), KnownHostHashValue.createHostPattern(host, port));
  }

  private Stream<Entry> marked(String marker) {
    return entries.stream().filter(entry -> entry.marker().equals(marker));
  }

  private Stream<Entry> plainKeys() {
    boolean portIsKnown = marked(PLAIN).anyMatch(Entry::namesPort);
    return marked(PLAIN).filter(entry -> entry.namesPort() == portIsKnown);
  }

  private static boolean has(Stream<Entry> entries, String key) {
    return entries.anyMatch(entry -> entry.key().equals(key));
  }

  private void read(Path file) {
    List<String> lines;
    try {
      lines = Files.readAllLines(file, ISO_8859_1);
    } catch (IOException absent) {
      return;
    }
    for (int i = 0; i < lines.size(); i++) {
      try {
        add(KnownHostEntry.parseKnownHostEntry(lines.get(i)), file, i + 1);
      } catch (RuntimeException damaged) {
        // ssh passes over a damaged line too. But it may understand one that SSHD does not.
        String line = lines.get(i).strip().toLowerCase(Locale.ROOT);
        if (line.startsWith("@" + REVOKED)) {
          unreadRevocation =
              Optional.of("%s:%d revokes a key, but cannot be read".formatted(file, i + 1));
        } else if (line.contains(host) || line.contains("*") || line.contains("?")) {
          unreadKey =
              Optional.of("%s:%d may hold its host key, but cannot be read".formatted(file, i + 1));
        }
      }
    }
  }

  private void add(@Nullable KnownHostEntry entry, Path file, int line) {
    if (entry == null || entry.getKeyEntry() == null) {
      return;
    }
    boolean namesPort = entry.isHostMatch(host, port);
    if (namesPort || entry.isHostMatch(host, SshConstants.DEFAULT_PORT)) {
      PublicKeyEntry key = entry.getKeyEntry();
      String text = key.getKeyType() + " " + Base64.getEncoder().encodeToString(key.getKeyData());
      String marker = Objects.requireNonNullElse(entry.getMarker(), PLAIN);
      entries.add(new Entry(marker, text, file.toString(), line, namesPort));
    }
  }

  private String recordedName() throws Exception {
    if (!settings.isOn("hashknownhosts")) {
      return KnownHostHashValue.createHostPattern(host, port);
    }
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    byte[] hash = KnownHostHashValue.calculateHashValue(host, port, KnownHostDigest.SHA1, salt);
    return KnownHostHashValue.append(new StringBuilder(), KnownHostDigest.SHA1, salt, hash)
        .toString();
  }

  private void record(String key) {
    if (userFiles.isEmpty()) {
      return;
    }
    Path file = userFiles.getFirst();
    synchronized (APPENDING) {
      try {
        String old = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
        Files.createDirectories(file.toAbsolutePath().getParent());
        String gap = old.isEmpty() || old.endsWith("\n") ? "" : "\n";
        Files.writeString(
            file, gap + recordedName() + " " + key + "\n", ISO_8859_1, CREATE, APPEND);
      } catch (Exception ignored) {
        // Like ssh, go on: in a container the file is often read-only.
      }
    }
  }
}
