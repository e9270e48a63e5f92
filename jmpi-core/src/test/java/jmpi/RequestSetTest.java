package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class RequestSetTest {
  @Test
  void theEndOfTheBlockWaitsForEveryRequest() {
    Fabric.SHM.run(
        2,
        world -> {
          int other = 1 - world.rank();
          int[] mine = new int[200_000];
          int[] theirs = new int[mine.length];
          long[] ranks = {1};
          mine[199_999] = world.rank() + 1;
          try (RequestSet set = new RequestSet()) {
            set.add(world.startSend(Data.of(mine), other, 0));
            set.add(world.startReceive(Data.of(theirs), other, 0));
            set.add(world.nonblocking().allReduce(Data.of(ranks), Op.SUM));
          }
          assertThat(theirs[199_999]).isEqualTo(other + 1);
          assertThat(ranks).containsExactly(2);
        });
  }

  @Test
  void aPersistentRequestStaysInTheSetAndACancelledOneEnds() {
    Mpi.run(
        1,
        world -> {
          int[] got = new int[1];
          RequestSet set = new RequestSet();
          PersistentRequest receive = set.add(world.prepareReceive(Data.of(got), 0, 0));
          for (int round = 1; round <= 2; round++) {
            receive.start();
            world.send(round, 0, 0);
            set.awaitAll();
            assertThat(receive.isActive()).isFalse();
            assertThat(got).containsExactly(round);
          }
          receive.start();
          set.cancel();
          set.close();
          assertThat(receive.await().isCancelled()).isTrue();
          assertThatThrownBy(() -> set.add(receive)).hasMessageContaining("closed");
        });
  }

  @Test
  void anExceptionLeavesNoRequestOnFreedMemory() {
    CountDownLatch freed = new CountDownLatch(1);
    Fabric.SHM.run(
        2,
        world -> {
          Communicator unused = world.duplicate();
          if (world.rank() == 1) {
            freed.await();
            world.send(42, 0, 0);
            assertThat(world.tryProbe(0, 1)).isEmpty();
            return;
          }
          List<Request> all = new ArrayList<>();
          assertThatThrownBy(
                  () -> {
                    try (Arena arena = Arena.ofShared();
                        RequestSet set = new RequestSet()) {
                      all.add(set.add(world.startReceive(Data.of(arena.allocate(4)), 1, 0)));
                      all.add(set.add(world.startSend(Data.of(arena.allocate(1 << 20)), 1, 1)));
                      all.add(
                          set.add(unused.nonblocking().broadcast(Data.of(arena.allocate(4)), 1)));
                      throw new IllegalStateException("the program's own");
                    }
                  })
              .hasMessage("the program's own")
              .hasNoSuppressedExceptions();
          assertThat(all).noneMatch(Request::isActive);
          freed.countDown();
          assertThat(world.receiveInt(1, 0)).isEqualTo(42);
        });
  }
}
