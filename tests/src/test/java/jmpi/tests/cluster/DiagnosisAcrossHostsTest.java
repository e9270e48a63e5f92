package jmpi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jmpi.tests.Result;
import jmpi.tests.diagnosis.Hangs;
import org.junit.jupiter.api.Test;

class DiagnosisAcrossHostsTest {
  private final TestHosts hosts = TestHosts.shared();

  /** The check holds the first send, so the job is seen to stand still twice. */
  @Test
  void aHeldSendIsReleasedAndTheDeadlockAfterItExplained() {
    List<Object> flags = List.of("--check", "--deadlock-interval", 0.1, "--timeout", 90);
    Result result = hosts.jmpirun(flags, "-host", "head,n2", Hangs.class, "tags").run();

    assertThat(result.exitedWith(1).messages())
        .containsExactly("jmpirun: deadlock: no rank can go on");
    assertThat(result.err())
        .contains("near miss: rank 1 has a message from rank 0 with tag 7", "cause: a cycle");
    hosts.assertClean("n2");
  }
}
