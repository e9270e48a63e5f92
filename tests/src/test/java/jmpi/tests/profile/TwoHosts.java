package jmpi.tests.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The hosts "east" and "west", which are both this machine, each with an agent of its own. */
final class TwoHosts {
  private TwoHosts() {}

  /** jmpirun's options for a rank on each. West's agent runs under the command {@code onWest}. */
  static List<Object> options(Path folder, String onWest) throws IOException {
    String script =
        """
        #!/bin/sh
        host=$1; shift
        [ "$host" = west ] && exec %s "$@"
        exec "$@"
        """
            .formatted(onWest);
    Path login = Files.writeString(folder.resolve("login"), script);
    assertThat(login.toFile().setExecutable(true)).isTrue();
    return List.of("--launch-agent", login, "--if-include", "lo", "-host", "east,west");
  }
}
