package jmpi.launcher.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import javax.security.auth.login.FailedLoginException;
import jmpi.internal.text.TextFile;
import jmpi.launcher.spi.LaunchException;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.util.security.SecurityUtils;

/** The keys by which the server proves who it is. */
final class HostKeys {
  private static final int MAX_BYTES = 1 << 20;

  private HostKeys() {}

  static List<KeyPair> read(Path file) {
    byte[] text = TextFile.read(file, MAX_BYTES).getBytes(UTF_8);
    List<KeyPair> keys = new ArrayList<>();
    try {
      Iterable<KeyPair> found =
          SecurityUtils.loadKeyPairIdentities(
              null,
              NamedResource.ofName(file.toString()),
              new ByteArrayInputStream(text),
              FilePasswordProvider.EMPTY);
      if (found != null) {
        found.forEach(keys::add);
      }
    } catch (FailedLoginException e) {
      throw unusable(file, "has a passphrase");
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw unusable(file, "is damaged, or of an unknown kind");
    }
    if (keys.isEmpty()) {
      throw unusable(file, "is not a private key");
    }
    return keys;
  }

  private static LaunchException unusable(Path file, String why) {
    return LaunchException.usage(
        "host key %s %s; make one with: ssh-keygen -t ed25519 -N '' -f FILE".formatted(file, why));
  }
}
