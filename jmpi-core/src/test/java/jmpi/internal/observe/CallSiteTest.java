package jmpi.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CallSiteTest {
  @Test
  void aPackageBelowTheFacadesIsAProgram() {
    StackTraceElement[] stack = {
      new StackTraceElement("jmpi.internal.messaging.Messenger", "receive", "Messenger.java", 1),
      new StackTraceElement("mpi.Comm", "Recv", "Comm.java", 2),
      new StackTraceElement("mpi.course.Ring", "main", "Ring.java", 3)
    };

    assertThat(CallSite.of(stack))
        .isEqualTo(new CallSite("Recv", "mpi.course.Ring.main(Ring.java:3)"));
  }
}
