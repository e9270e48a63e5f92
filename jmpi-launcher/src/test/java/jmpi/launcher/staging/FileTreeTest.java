package jmpi.launcher.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.launcher.spi.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTreeTest {
  @Test
  void anInputThatCannotBeReadIsNamedAndNotLeftOut(@TempDir Path folder) throws IOException {
    Path mesh = Files.writeString(folder.resolve("mesh"), "mesh");
    Files.createSymbolicLink(folder.resolve(".hidden"), folder.resolve("gone"));
    assertThat(new FileTree(folder).witnesses()).containsExactly(mesh);

    Path deck = Files.createSymbolicLink(folder.resolve("deck"), folder.resolve("gone"));
    assertThatThrownBy(() -> new FileTree(folder))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining(deck + " cannot be read");
  }
}
