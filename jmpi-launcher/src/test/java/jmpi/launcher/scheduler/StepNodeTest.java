package jmpi.launcher.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.Test;

class StepNodeTest {
  private final StepNode node = new StepNode(Duration.ofMillis(10));

  @Test
  void aCallerIsTakenOnlyWithTheTokenThatSlurmHasVouchedFor() throws Exception {
    String hash = CallBack.hash(CallBack.newToken());
    assertThatIOException().isThrownBy(() -> node.connected(StepTask.IO, caller(hash)));
    node.vouch(hash);
    assertThatIOException().isThrownBy(() -> node.connected(StepTask.IO, caller("another")));
    node.connected(StepTask.IO, caller(hash));
  }

  @Test
  void aTaskThatHasEndedIsNotAwaitedAndGivesNoShell() throws InterruptedException {
    assertThat(node.awaitTask()).isFalse();
    node.end();
    assertThat(node.awaitTask()).isTrue();
    assertThat(node.openShell()).isNull();
  }

  private static Caller caller(String tokenHash) throws IOException {
    return new Caller(
        new Socket(), (SSLSocket) SSLSocketFactory.getDefault().createSocket(), tokenHash);
  }
}
