package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import jmpi.MpiException.Kind;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ErrorsTest {
  private static final Data THREE_INTS = Data.of(new int[3]);

  @Test
  void wrongArgumentsNameRankPeerTagAndSize() {
    Mpi.run(
        2,
        world -> {
          String self = "rank " + world.rank() + ":";
          fails(() -> world.send(THREE_INTS, 2, 7), Kind.RANK, self, "rank 2", "tag 7", "12 bytes");
          fails(() -> world.receive(THREE_INTS, -1, 7), Kind.RANK, "rank -1", "0 to 1");
          fails(() -> world.startSend(THREE_INTS, 0, -1), Kind.TAG, "tag -1");
          fails(() -> world.send(THREE_INTS, PointToPoint.ANY_SOURCE, 0), Kind.RANK, "any rank");
          Data readOnly = Data.of(ByteBuffer.allocate(4).asReadOnlyBuffer());
          fails(() -> world.receive(readOnly, 0, 0), Kind.BUFFER, self, "read-only");
          Data freed;
          try (Arena arena = Arena.ofShared()) {
            freed = Data.of(arena.allocate(8));
          }
          fails(() -> world.send(freed, 0, 0), Kind.BUFFER, self, "freed");
          fails(() -> Data.of(new int[3], 2, 2), Kind.BUFFER, "2 elements from index 2");
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aShortReceiveBufferFailsThatMessageAlone(Fabric fabric) {
    fabric.run(
        2,
        world -> {
          for (int ints : new int[] {4, 20_000, 500_000}) {
            if (world.rank() == 0) {
              world.send(Data.of(new int[ints]), 1, 5);
              world.send(Data.of(new int[] {ints}), 1, 5);
            } else {
              int[] guarded = {-1, -1, -1, -1};
              fails(
                  () -> world.receive(Data.of(guarded, 0, 3), 0, 5),
                  Kind.TRUNCATED,
                  "rank 1:",
                  "from rank 0 with tag 5 has " + 4 * ints + " bytes",
                  "holds 12");
              world.receive(Data.of(guarded), 0, 5);
              assertThat(guarded).containsExactly(ints, -1, -1, -1);
            }
          }
        });
  }

  @Test
  void aClosedLibraryOrCommunicatorRefusesCalls() {
    Mpi mpi = Mpi.init();
    assertThat(mpi.world().size()).isEqualTo(1);
    mpi.self().close();
    fails(() -> mpi.self().send(THREE_INTS, 0, 3), Kind.CLOSED, "tag 3", "communicator has been");
    mpi.close();
    mpi.close();
    fails(() -> mpi.world().receive(THREE_INTS, 0, 3), Kind.CLOSED, "library has been closed");
  }

  @ParameterizedTest
  @EnumSource
  void oneRanksExceptionEndsRanksThatWaitAndIsRethrown(Fabric fabric) {
    IllegalStateException thrown = new IllegalStateException("broken");
    RankProgram program =
        world -> {
          switch (world.rank()) {
            case 0 -> world.receive(THREE_INTS, 2, 0);
            case 1 -> new CountDownLatch(1).await();
            default -> throw thrown;
          }
        };
    assertThatThrownBy(() -> fabric.run(3, program)).isSameAs(thrown);
  }

  @Test
  void aCheckedExceptionNamesItsRank() {
    RankProgram program =
        world -> {
          if (world.rank() == 1) {
            throw new IOException("no disk");
          }
        };
    fails(() -> Mpi.run(2, program), Kind.ABORTED, "rank 1 failed", "no disk");
  }

  @Test
  void abortEndsAllRanksWithItsStatusAndReason() {
    RankProgram program =
        world -> {
          if (world.rank() == 1) {
            world.abort(9, "bad deck");
          }
          world.receive(THREE_INTS, 1, 0);
        };
    fails(() -> Mpi.run(3, program), Kind.ABORTED, "rank 1", "status 9", "bad deck");
  }

  @Test
  void aBadSettingIsNamed() {
    fails(
        () -> Fabric.SHM.run(2, Map.of("shm.bytes", "lots"), _ -> {}),
        Kind.ARGUMENT,
        "shm.bytes is \"lots\"");
  }

  static void fails(ThrowingCallable call, Kind kind, String... words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(MpiException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll(words);
  }
}
