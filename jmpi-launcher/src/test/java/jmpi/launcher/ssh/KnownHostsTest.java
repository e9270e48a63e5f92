package jmpi.launcher.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownHostsTest {
  @TempDir Path folder;

  @Test
  void aHostIsNotNewIfALineThatOnlySshReadsMayNameIt() throws Exception {
    assertThat(objectionToAnotherKey("n1,[n1]:*", "n1").orElseThrow()).contains("known:1");
    assertThat(objectionToAnotherKey("lab/n1", "lab/n1").orElseThrow()).contains("known:1");
    assertThat(objectionToAnotherKey("lab/n1", "other.example")).isEmpty();
  }

  private Optional<String> objectionToAnotherKey(String patterns, String host)
      throws IOException, GeneralSecurityException {
    Path file = folder.resolve("known");
    Files.writeString(file, patterns + " " + PublicKeyEntry.toString(newKey()) + "\n");
    Map<String, List<String>> options =
        Map.of(
            "userknownhostsfile", List.of(file.toString()),
            "stricthostkeychecking", List.of("accept-new"));
    return new KnownHosts(new Settings(host, options, Map.of())).objection(newKey());
  }

  private static PublicKey newKey() throws GeneralSecurityException {
    return KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic();
  }
}
