package jmpi.launcher.serve;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.internal.text.TextFile;
import jmpi.launcher.spi.LaunchException;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;

/** A file like OpenSSH's authorized_keys. It is read at each login, so a key can be withdrawn. */
record AuthorizedKeys(Path file) {
  private static final int MAX_BYTES = 1 << 20;
  private static final String NO_KEY =
      "this is not an Ed25519, ECDSA or RSA key as a .pub file has it";

  /** The rest of a line is its comment. SSHD's parser calls itself once for each word. */
  private static final int MAX_WORDS = 64;

  /** These forbid only what is never offered. To ignore another would grant what it withholds. */
  private static final Set<String> HARMLESS_OPTIONS =
      Set.of(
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
    } catch (CommandException e) {
      problems.accept(e.getMessage());
      return false;
    }
  }

  private List<PublicKey> read(Consumer<String> problems) {
    List<PublicKey> keys = new ArrayList<>();
    List<String> lines = TextFile.read(file, MAX_BYTES).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = Text.oneLine(lines.get(i));
      try {
        if (!line.isEmpty() && !line.startsWith("#")) {
          keys.add(parse(Stream.of(line.split(" ", -1)).limit(MAX_WORDS).toList()));
        }
      } catch (LaunchException e) {
        problems.accept(file + ":" + (i + 1) + ": " + e.getMessage());
      } catch (IOException | GeneralSecurityException | RuntimeException e) {
        problems.accept(file + ":" + (i + 1) + ": " + NO_KEY);
      }
    }
    return keys;
  }

  private static PublicKey parse(List<String> words) throws IOException, GeneralSecurityException {
    AuthorizedKeyEntry entry = AuthorizedKeyEntry.parseAuthorizedKeyEntry(String.join(" ", words));
    for (String option : entry.getLoginOptions().keySet()) {
      if (!HARMLESS_OPTIONS.contains(Text.lower(option))) {
        throw LaunchException.usage(
            "jmpirun serve cannot enforce the option '%s'; remove it, or use OpenSSH's sshd"
                .formatted(option));
      }
    }
    // SSHD would pass over any options after a space, and so grant what they withhold.
    if (words.indexOf(entry.getKeyType()) > 1) {
      throw LaunchException.usage("options are joined by commas, with no space");
    }
    return entry.resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
  }
}
