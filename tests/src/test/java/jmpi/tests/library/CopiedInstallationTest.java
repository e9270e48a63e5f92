package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopiedInstallationTest {
  @Test
  void aCopyWithItsStartupCacheUsesItsOwnJars(@TempDir Path folder) throws IOException {
    Path copy = folder.toRealPath().resolve("jmpi");
    Product.command("cp", "-RPp", Product.home(), copy).run().succeeded();
    assertThat(
            Product.command(copy.resolve("bin/jmpirun"), "-np", 1, "printenv", "JMPI_CLASSPATH")
                .run()
                .succeeded()
                .out())
        .startsWith(copy.toString());
  }
}
