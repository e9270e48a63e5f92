package jmpi;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RequestTest {
  @Test
  void anyAndSomeGiveEachCompleteRequestOnce() {
    Mpi.run(
        1,
        world -> {
          Request[] requests = new Request[4];
          for (int tag = 0; tag < 4; tag++) {
            requests[tag] = world.startReceive(Data.empty(), 0, tag);
          }
          assertThat(Request.testAny(requests)).isEqualTo(-1);
          world.send(Data.empty(), 0, 2);
          assertThat(Request.awaitAny(requests)).isEqualTo(2);
          assertThat(Request.testSome(requests)).isEmpty();

          world.send(Data.empty(), 0, 0);
          world.send(Data.empty(), 0, 3, SendMode.SYNCHRONOUS);
          assertThat(Request.testAll(requests)).isFalse();
          assertThat(Request.awaitSome(requests)).containsExactly(0, 3);

          world.send(Data.empty(), 0, 1, SendMode.SYNCHRONOUS);
          assertThat(Request.testAll(requests)).isTrue();
          assertThat(Request.awaitAny(requests)).isEqualTo(-1);
          assertThat(requests[3].await().tag()).isEqualTo(3);
        });
  }

  @Test
  void awaitAnyGoesOnWaitingWhenAFutureTakesARequest() {
    Mpi.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request taken = world.startReceive(Data.empty(), 1, 1);
            Request other = world.startReceive(Data.empty(), 1, 2);
            var _ = taken.toFuture().thenRun(() -> world.send(Data.empty(), 1, 3));
            world.send(Data.empty(), 1, 0);
            assertThat(Request.awaitAny(taken, other)).isEqualTo(1);
          } else {
            world.receive(Data.empty(), 0, 0);
            world.send(Data.empty(), 0, 1);
            world.receive(Data.empty(), 0, 3);
            world.send(Data.empty(), 0, 2);
          }
        });
  }

  @Test
  void persistentRequestsSendTheDataAsItIsAtEachStart() {
    Fabric.SHM.run(
        2,
        world -> {
          int[] out = new int[1];
          int[] in = new int[1];
          PersistentRequest send = world.prepareSend(Data.of(out), 1 - world.rank(), 0);
          PersistentRequest receive = world.prepareReceive(Data.of(in), 1 - world.rank(), 0);
          assertThat(receive.await().count()).isZero();
          for (int round = 1; round <= 3; round++) {
            out[0] = round;
            PersistentRequest.startAll(receive, send);
            assertThatThrownBy(send::start).hasMessageContaining("before it was awaited");
            Request.awaitAll(receive, send);
            assertThat(in).containsExactly(round);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void cancelledOperationsPassNoMessage(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          int other = 1 - world.rank();
          Request receive = world.startReceive(Data.of(new int[1]), other, 1);
          receive.cancel();
          assertThat(receive.await().isCancelled()).isTrue();
          Request send = world.startSend(Data.of(new int[] {1}), other, 2, SendMode.SYNCHRONOUS);
          send.cancel();
          assertThat(send.await().isCancelled()).isTrue();
          world.sendReceive(Data.empty(), other, 0, Data.empty(), other, 0);

          int[] got = new int[1];
          world.sendReceive(
              Data.of(new int[] {7}), other, 1, Data.of(got), other, PointToPoint.ANY_TAG);
          assertThat(got).containsExactly(7);
        });
  }

  @Test
  void cancellingAMatchedReceiveIsTooLate() {
    Mpi.run(
        1,
        world -> {
          int[] got = new int[1];
          Request receive = world.startReceive(Data.of(got), 0, 0);
          world.send(Data.of(new int[] {3}), 0, 0, SendMode.SYNCHRONOUS);
          receive.cancel();
          assertThat(receive.await().isCancelled()).isFalse();
          assertThat(got).containsExactly(3);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aFutureCompletesWithNoCallerAndMayCallTheLibrary(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          Data large = Data.of(new byte[1 << 20]);
          if (world.rank() == 0) {
            CompletableFuture<Status> echoed =
                world.startSend(large, 1, 1).toFuture().thenApply(_ -> world.receive(large, 1, 2));
            assertThat(echoed.get(60, SECONDS).byteSize()).isEqualTo(1 << 20);
          } else {
            world.startReceive(large, 0, 1).toFuture().get(60, SECONDS);
            world.send(large, 0, 2);
          }
        });
  }

  @Test
  void aFutureFailsWithItsOperation() {
    Mpi.run(
        1,
        world -> {
          CompletableFuture<Status> future = world.startReceive(Data.empty(), 0, 0).toFuture();
          world.send(Data.of(new int[1]), 0, 0);
          assertThatThrownBy(() -> future.get(60, SECONDS)).hasMessageContaining("has 4 bytes");
        });
  }
}
