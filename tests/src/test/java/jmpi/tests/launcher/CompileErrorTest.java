package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileErrorTest {
  @TempDir Path folder;

  /** The error lists the overloads, and with them the annotations on their parameters. */
  @Test
  void aWrongCallGetsAnErrorWithItsLineHoweverItIsCompiled() throws IOException {
    Files.writeString(
        folder.resolve("Wrong.java"),
        """
        public class Wrong {
          public static void main(String[] arguments) {
            jmpi.Mpi.init().world().broadcast(new Thread[3], 0);
          }
        }
        """);
    Path javac = Product.java().resolveSibling("javac");
    List<Command> compilers =
        List.of(
            Product.jmpirun("-np", 2, "Wrong.java"),
            Product.command(Product.home().resolve("compat/bin/mpijavac"), "Wrong.java"),
            Product.command(javac, "-cp", Product.home() + "/lib/*", "Wrong.java"));

    for (Command compiler : compilers) {
      Result result = compiler.in(folder).run();

      assertThat(result.status()).isIn(1, 2);
      assertThat(result.err())
          .contains("Wrong.java:3: error: no suitable method")
          .doesNotContain("com.sun.tools");
    }
  }
}
