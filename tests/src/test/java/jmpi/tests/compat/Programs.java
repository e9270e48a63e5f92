package jmpi.tests.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import jmpi.tests.Product;

/** The programs that the facades are tested with. They are resources, as each needs its own mpi. */
final class Programs {
  private Programs() {}

  static Path folder(String api) {
    return Product.testClasses().resolve("compat").resolve(api);
  }

  static Path facade(String api) {
    return Product.home().resolve("lib/compat/jmpi-compat-" + api + ".jar");
  }

  /** Compiles an API's programs, but for some, against one jar alone. */
  static Path compile(String api, Path jar, Path classes, String... without) throws IOException {
    Stream<String> options = Stream.of("-cp", jar.toString(), "-d", classes.toString());
    try (Stream<Path> files = Files.walk(folder(api))) {
      Stream<String> sources =
          files
              .map(Path::toString)
              .filter(file -> file.endsWith(".java"))
              .filter(file -> Stream.of(without).noneMatch(file::endsWith));
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      String[] arguments = Stream.concat(options, sources).toArray(String[]::new);
      int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
      assertThat(status).as(messages.toString(Charset.defaultCharset())).isZero();
    }
    return classes;
  }
}
