package jmpi.internal.transport.ofi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Has the C compiler check every offset and constant. .ci/setup.d installs both sets of headers.
 */
class LayoutTest {
  private static final String INCLUDES =
      """
      #include <netinet/in.h>
      #include <signal.h>
      #include <stddef.h>
      #include <sys/resource.h>
      #include <rdma/fabric.h>
      #include <rdma/fi_cm.h>
      #include <rdma/fi_domain.h>
      #include <rdma/fi_endpoint.h>
      #include <rdma/fi_errno.h>
      #include <rdma/fi_rma.h>
      """;

  @ParameterizedTest
  @CsvSource({"1, /usr/include", "2, /var/cache/jmpi-libfabric/include"})
  void offsetsAndConstantsAreThoseOfTheHeaders(int major, Path headers) throws Exception {
    Installed.require(Files.exists(headers.resolve("rdma/fabric.h")), "headers in " + headers);
    List<String> facts = new ArrayList<>(List.of("FI_MAJOR_VERSION >= " + major));
    for (Field field : Field.values()) {
      String struct = "struct " + field.struct;
      facts.add("offsetof(%s, %s) == %d".formatted(struct, field.member, field.offset));
      facts.add("sizeof(((%s *) 0)->%s) == %d".formatted(struct, field.member, field.bytes));
    }
    for (java.lang.reflect.Field constant : Fi.class.getDeclaredFields()) {
      facts.add("(long long) %s == %dLL".formatted(constant.getName(), constant.getLong(null)));
    }
    facts.add("sizeof(struct fi_cq_msg_entry) == " + Field.COMPLETION_BYTES);
    for (String own : List.of("fi_context2", "fi_av_attr", "fi_cq_attr", "fi_cq_err_entry")) {
      facts.add("sizeof(struct %s) <= %d".formatted(own, Field.STRUCT_BYTES));
    }
    facts.add("sizeof(struct sigaction) <= " + SignalGuard.ACTION_BYTES);
    facts.add("RLIMIT_MEMLOCK == " + LockedMemory.RLIMIT_MEMLOCK);
    // These are left as zeros.
    facts.add("FI_AV_UNSPEC == 0 && FI_WAIT_NONE == 0");

    assertThat(complaints(headers, facts)).isEmpty();
    assertThat(complaints(headers, List.of("offsetof(struct fi_info, caps) == 0")))
        .contains("assertion failed");
  }

  private static String complaints(Path headers, List<String> facts) throws Exception {
    Process compiler =
        new ProcessBuilder("cc", "-fsyntax-only", "-w", "-I" + headers, "-x", "c", "-")
            .redirectErrorStream(true)
            .start();
    try (Writer source = compiler.outputWriter(UTF_8)) {
      source.write(INCLUDES);
      for (String fact : facts) {
        source.write("_Static_assert(%s, \"%s\");\n".formatted(fact, fact));
      }
    }
    String said = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor() == 0).as(said).isEqualTo(said.isEmpty());
    return said;
  }
}
