package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimedWaitTest {
  private static final Duration SHORT = Duration.ofMillis(30);
  private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP"})
  void aWaitThatExpiresLeavesItsRequestsActive(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          if (world.rank() == 1) {
            world.send(1, 0, 1);
            world.barrier();
            world.send(new int[300_000], 0, 2);
            return;
          }
          Request early = world.startReceive(Data.of(new int[1]), 1, 1);
          Request late = world.startReceive(Data.of(new int[300_000]), 1, 2);
          long start = System.nanoTime();
          assertThat(Request.awaitAll(SHORT, early, late)).isFalse();
          assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(SHORT);
          assertThat(early.isActive() && late.isActive()).isTrue();

          assertThat(Request.awaitAny(FOREVER, late, early)).isEqualTo(1);
          assertThat(Request.awaitAny(SHORT, late, early)).isEqualTo(-1);
          assertThat(late.await(Duration.ZERO) || late.await(SHORT.negated())).isFalse();
          world.barrier();
          assertThat(late.await(FOREVER)).isTrue();
          assertThat(late.await().count()).isEqualTo(300_000);
          assertThat(Request.awaitAny(FOREVER, late, early)).isEqualTo(-1);
        });
  }

  @Test
  void itExpiresWhileAnotherThreadWaitsAndThrowsWhatFailed() {
    Mpi.run(
        1,
        world -> {
          CompletableFuture<Integer> other =
              CompletableFuture.supplyAsync(
                  () -> world.receiveInt(0, 9), Thread.ofPlatform()::start);
          Request request = world.startReceive(Data.of(new int[1]), 0, 0);
          assertThat(request.await(SHORT)).isFalse();
          world.send(new int[2], 0, 0);
          world.send(5, 0, 9);
          assertThatThrownBy(() -> request.await(FOREVER)).hasMessageContaining("has 8 bytes");
          assertThat(other.join()).isEqualTo(5);
        });
  }

  @Test
  void ranksThatAllWaitWithALimitAreNoDeadlock() {
    Mpi.run(
        2,
        Map.of("deadlock.interval", "0.1"),
        world -> {
          Request request = world.startReceive(Data.empty(), 1 - world.rank(), 0);
          assertThat(request.await(Duration.ofMillis(600))).isFalse();
          request.cancel();
          assertThat(request.await().isCancelled()).isTrue();
        });
  }
}
