package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class GreetingTest {
  @Test
  void whatALoginScriptPrintsIsSkipped() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes("Welcome\n\0jmpi \0".getBytes(UTF_8));
    Greeting.write(out);
    out.write(42);
    InputStream in = new ByteArrayInputStream(out.toByteArray());
    Greeting.await(in);
    assertThat(in.read()).isEqualTo(42);
  }
}
