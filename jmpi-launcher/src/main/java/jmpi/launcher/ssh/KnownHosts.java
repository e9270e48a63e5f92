package jmpi.launcher.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;

/**
 * Judges one host's key as ssh does. SSHD's verifier takes a single file, knows no HostKeyAlias and
 * cannot say which kinds of key to ask the host for.
 */
final class KnownHosts {
  private static final String REVOKED = "@revoked";
  private static final String AUTHORITY = "@cert-authority";
  private static final Object APPENDING = new Object();

  /** A line about this host. Its key is the type, a space and the Base64. */
  private record Entry(String marker, String key, Path file, int line) {}

  private final Settings settings;
  private final List<Path> userFiles;
  private final String plainName;
  private final String name;
  private final List<Entry> entries;

  KnownHosts(Settings settings) {
    this.settings = settings;
    userFiles = settings.fileList("userknownhostsfile");
    Optional<String> alias = settings.get("hostkeyalias");
    plainName = alias.orElse(settings.hostName()).toLowerCase(Locale.ROOT);
    boolean withPort = alias.isEmpty() && settings.port() != 22;
    name = withPort ? "[" + plainName + "]:" + settings.port() : plainName;
    entries = entriesFor(name);
  }

  /** The name that a host's certificate must be made out to. */
  String principal() {
    return plainName;
  }

  /** Whether a key for this signature algorithm could be checked against what is known. */
  boolean knows(String algorithm) {
    if (algorithm.contains("-cert-")) {
      return entries.stream().anyMatch(entry -> entry.marker().equals(AUTHORITY));
    }
    String type = KeyUtils.getCanonicalKeyType(algorithm) + " ";
    return entries.stream().anyMatch(e -> e.marker().isEmpty() && e.key().startsWith(type));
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
    if (has(entries, REVOKED, text) || has(entries, REVOKED, signer)) {
      return Optional.of("its host key (" + shown + ") is revoked; ask its administrator");
    }
    if (has(entries, "", text) || has(entries, AUTHORITY, signer)) {
      return Optional.empty();
    }
    boolean lax = settings.isOff("stricthostkeychecking");
    Optional<Entry> other = entries.stream().filter(e -> e.marker().isEmpty()).findFirst();
    if (other.isPresent()) {
      return lax ? Optional.empty() : Optional.of(changed(shown, other.get()));
    }
    List<Entry> withoutPort = entriesFor(plainName);
    if (has(withoutPort, "", text) && !has(withoutPort, REVOKED, text)) {
      return Optional.empty();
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
            .formatted(known.file(), name);
  }

  private static boolean has(List<Entry> entries, String marker, String key) {
    return entries.stream().anyMatch(e -> e.marker().equals(marker) && e.key().equals(key));
  }

  private List<Entry> entriesFor(String host) {
    List<Entry> found = new ArrayList<>();
    for (Path file :
        Stream.concat(userFiles.stream(), settings.fileList("globalknownhostsfile").stream())
            .toList()) {
      List<String> lines = linesOf(file);
      for (int i = 0; i < lines.size(); i++) {
        String line = lines.get(i).strip();
        String[] words = ((line.startsWith("@") ? "" : " ") + line).split("[ \t]+", 5);
        if (words.length >= 4 && !line.startsWith("#") && matches(words[1], host)) {
          found.add(new Entry(words[0], words[2] + " " + words[3], file, i + 1));
        }
      }
    }
    return found;
  }

  private static List<String> linesOf(Path file) {
    try {
      return Files.readAllLines(file, ISO_8859_1);
    } catch (IOException absent) {
      return List.of();
    }
  }

  private static boolean matches(String patterns, String host) {
    if (patterns.startsWith("|1|")) {
      try {
        return patterns.equals(
            hashed(host, Base64.getDecoder().decode(patterns.split("\\|", -1)[2])));
      } catch (IllegalArgumentException damaged) {
        return false;
      }
    }
    List<String> all = List.of(patterns.toLowerCase(Locale.ROOT).split(",", -1));
    return all.stream().anyMatch(pattern -> globMatches(pattern, host))
        && all.stream().noneMatch(p -> p.startsWith("!") && globMatches(p.substring(1), host));
  }

  private static boolean globMatches(String glob, String host) {
    return (glob.contains("*") || glob.contains("?"))
        ? host.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"))
        : glob.equals(host);
  }

  private static String hashed(String host, byte[] salt) {
    try {
      Mac mac = Mac.getInstance("HmacSHA1");
      mac.init(new SecretKeySpec(salt, "HmacSHA1"));
      Base64.Encoder base64 = Base64.getEncoder();
      byte[] hash = mac.doFinal(host.getBytes(ISO_8859_1));
      return "|1|" + base64.encodeToString(salt) + "|" + base64.encodeToString(hash);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has HmacSHA1", e);
    }
  }

  private void record(String key) {
    if (userFiles.isEmpty()) {
      return;
    }
    byte[] salt = new byte[20];
    new SecureRandom().nextBytes(salt);
    String line = (settings.isOn("hashknownhosts") ? hashed(name, salt) : name) + " " + key + "\n";
    Path file = userFiles.getFirst();
    synchronized (APPENDING) {
      try {
        String old = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
        Files.createDirectories(file.toAbsolutePath().getParent());
        String gap = old.isEmpty() || old.endsWith("\n") ? "" : "\n";
        Files.writeString(file, gap + line, ISO_8859_1, CREATE, APPEND);
      } catch (IOException ignored) {
        // Like ssh, go on: in a container the file is often read-only.
      }
    }
  }
}
