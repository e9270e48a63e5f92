package jmpi.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimeLimitTest {
  @Test
  void timeDoesNotRunOutWhileItIsHeldButDoesAfterwards() throws InterruptedException {
    long millis = 100;
    TimeLimit limit;
    do { // On a busy machine the time may be up before it is held.
      limit = new TimeLimit(millis);
      limit.hold(true);
    } while (limit.isUp());

    Thread.sleep(2 * millis);
    assertThat(limit.isUp()).isFalse();

    limit.hold(false);
    Thread.sleep(2 * millis);
    assertThat(limit.isUp()).isTrue();
  }
}
