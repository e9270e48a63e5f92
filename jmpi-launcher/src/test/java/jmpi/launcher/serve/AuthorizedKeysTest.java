package jmpi.launcher.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthorizedKeysTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          KEY                            |
          KEY\ta comment, from="a"       |
          restrict,No-Pty KEY me         |
          from="a" KEY                   | keys:2: jmpirun serve cannot enforce the option 'from'
          no-pty,command="echo a" KEY    | cannot enforce the option 'command'
          cert-authority KEY             | cannot enforce the option 'cert-authority'
          no-pty cert-authority KEY         | keys:2: options are joined by commas
          restrict, from="a" KEY         | keys:2:
          ssh-rsa AAAA                   | keys:2: this is not an Ed25519, ECDSA or RSA key
          """)
  void aKeyIsAdmittedOnlyIfAllItsOptionsHold(String line, String problem) throws Exception {
    PublicKey key = KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic();
    String text = "\ufeff# ours\r\n" + line.replace("KEY", PublicKeyEntry.toString(key)) + "\r\n";
    AuthorizedKeys keys = new AuthorizedKeys(Files.writeString(folder.resolve("keys"), text));
    List<String> problems = new ArrayList<>();

    assertThat(keys.admit(key, problems::add)).isEqualTo(problem == null);
    if (problem == null) {
      assertThat(problems).isEmpty();
    } else {
      assertThat(problems).singleElement().asString().contains(problem);
    }
  }
}
