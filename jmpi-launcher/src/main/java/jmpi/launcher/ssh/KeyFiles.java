package jmpi.launcher.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.security.auth.login.FailedLoginException;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.security.SecurityUtils;

/** The user's key files. Each is read, and its passphrase asked for, once for all hosts. */
final class KeyFiles {
  private static final int TRIES = 3;

  private final Prompt prompt;
  private final Map<Path, KeyPair> loaded = new HashMap<>();
  private final Set<Path> askedFor = new HashSet<>();
  private volatile boolean unlocking;
  private volatile long lastUnlocked = System.nanoTime();

  KeyFiles(Prompt prompt) {
    this.prompt = prompt;
  }

  boolean canAsk() {
    return prompt.isPossible();
  }

  /** Whether logins have lately waited for the user, so that no host is to blame for the delay. */
  boolean heldUpWithin(Duration time) {
    return unlocking || System.nanoTime() - lastUnlocked < time.toNanos();
  }

  /** The key or certificate in a .pub file. */
  static Optional<PublicKey> publicKey(Path file) {
    try {
      return Files.isRegularFile(file)
          ? Optional.ofNullable(KeyUtils.loadPublicKey(file))
          : Optional.empty();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException unusable) {
      return Optional.empty();
    }
  }

  /** The key, or nothing if it needs a passphrase that has not been given. */
  synchronized Optional<KeyPair> open(Path file) throws IOException, GeneralSecurityException {
    try {
      return Optional.of(load(file, FilePasswordProvider.EMPTY));
    } catch (FailedLoginException locked) {
      return Optional.empty();
    }
  }

  /** The key, for which the user is asked if need be. */
  synchronized KeyPair unlock(Path file) throws IOException {
    unlocking = true;
    try {
      boolean firstHost = askedFor.add(file);
      for (int i = 0; firstHost && i < TRIES && !loaded.containsKey(file); i++) {
        String passphrase = prompt.ask("Enter passphrase for key '" + file + "': ");
        if (passphrase.isEmpty()) {
          break;
        }
        tryPassphrase(file, passphrase);
      }
      KeyPair pair = loaded.get(file);
      if (pair == null) {
        throw new IOException("wrong passphrase for " + file + "; try it with ssh-add");
      }
      return pair;
    } finally {
      lastUnlocked = System.nanoTime();
      unlocking = false;
    }
  }

  private void tryPassphrase(Path file, String passphrase) {
    try {
      load(file, FilePasswordProvider.of(passphrase));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException ignored) {
      // Each format fails in its own way when the passphrase is wrong.
    }
  }

  private KeyPair load(Path file, FilePasswordProvider passphrase)
      throws IOException, GeneralSecurityException {
    KeyPair pair = loaded.get(file);
    if (pair == null) {
      try (InputStream in = Files.newInputStream(file)) {
        NamedResource name = NamedResource.ofName(file.toString());
        Iterable<KeyPair> pairs = SecurityUtils.loadKeyPairIdentities(null, name, in, passphrase);
        if (pairs == null || !pairs.iterator().hasNext()) {
          throw new IOException("no private key in a known format");
        }
        pair = pairs.iterator().next();
      }
      loaded.put(file, pair);
    }
    return pair;
  }
}
