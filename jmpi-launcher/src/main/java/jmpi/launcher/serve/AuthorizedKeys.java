package jmpi.launcher.serve;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.launcher.hostfile.SmallFile;
import jmpi.launcher.spi.LaunchException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;

/** A file like OpenSSH's authorized_keys. It is read at each login, so a key can be withdrawn. */
record AuthorizedKeys(Path file) {
  private static final int MAX_MIB = 1;
  private static final Pattern BLANKS = Pattern.compile("[\\s\\h\\x{FEFF}]+");
  private static final Pattern KEY = Pattern.compile("(?:^| )((?:ssh|ecdsa)-\\S+ \\S+)");

  /** These forbid only what is never offered. To ignore another would grant what it withholds. */
  private static final Set<String> HARMLESS_OPTIONS =
      Set.of(
          "",
          "restrict",
          "no-pty",
          "no-port-forwarding",
          "no-agent-forwarding",
          "no-x11-forwarding",
          "no-user-rc");

  /** Refuses a file that has a wrong line, or would let nobody in. */
  void check() {
    List<PublicKey> keys =
        read(
            problem -> {
              throw LaunchException.usage(problem);
            });
    if (keys.isEmpty()) {
      throw LaunchException.usage(file + " holds no key; add the line of a .pub file");
    }
  }

  /** A line that has gone wrong since the start admits nobody, and the others still hold. */
  boolean admit(PublicKey key, Consumer<String> problems) {
    try {
      return KeyUtils.findMatchingKey(key, read(problems)) != null;
    } catch (LaunchException e) {
      problems.accept(String.valueOf(e.getMessage()));
      return false;
    }
  }

  private List<PublicKey> read(Consumer<String> problems) {
    List<PublicKey> keys = new ArrayList<>();
    List<String> lines = SmallFile.read("authorized keys file", file, MAX_MIB).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = BLANKS.matcher(lines.get(i)).replaceAll(" ").strip();
      try {
        if (!line.isEmpty() && !line.startsWith("#")) {
          keys.add(parse(line));
        }
      } catch (LaunchException e) {
        problems.accept(file + ":" + (i + 1) + ": " + e.getMessage());
      }
    }
    return keys;
  }

  private static PublicKey parse(String line) {
    Matcher key = KEY.matcher(line);
    if (!key.find()) {
      throw notAKey();
    }
    for (String option : line.substring(0, key.start()).split(",", -1)) {
      if (!HARMLESS_OPTIONS.contains(option.toLowerCase(Locale.ROOT))) {
        throw LaunchException.usage(
            "jmpirun serve cannot enforce the option '%s'; remove it, or use OpenSSH's sshd"
                .formatted(option.split("=", 2)[0]));
      }
    }
    try {
      return PublicKeyEntry.parsePublicKeyEntry(key.group(1))
          .resolvePublicKey(null, null, PublicKeyEntryResolver.FAILING);
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw notAKey();
    }
  }

  private static LaunchException notAKey() {
    return LaunchException.usage("this is not an Ed25519, ECDSA or RSA key as a .pub file has it");
  }
}
