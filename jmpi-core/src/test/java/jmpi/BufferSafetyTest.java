package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory that a program overlaps, shares among threads or frees too early. */
class BufferSafetyTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 1000, 100_000})
  void blocksThatOverlapAreSentAsTheyWere(int count) {
    Fabric.SHM.run(
        2,
        world -> {
          int rank = world.rank();
          for (Form form : Form.values()) {
            int[] both = new int[2 * count];
            Arrays.setAll(both, i -> 10 * rank + i / count);
            Data low = Data.of(both, 0, count);
            Data high = Data.of(both, count, count);
            form.of(world).allToAll(new Data[] {low, high}, new Data[] {high, low});
            assertThat(Arrays.copyOfRange(both, count, 2 * count)).containsOnly(rank);
            assertThat(Arrays.copyOf(both, count)).containsOnly(10 + rank);
          }
          int[] shifted = new int[count + 1];
          Arrays.setAll(shifted, i -> i + 7 * rank);
          world.sendReceive(
              Data.of(shifted, 0, count), 1 - rank, 0, Data.of(shifted, 1, count), 1 - rank, 0);
          assertThat(IntStream.range(0, count).allMatch(i -> shifted[i + 1] == i + 7 * (1 - rank)))
              .isTrue();
        });
  }

  @Test
  void aReadOnlyViewOfTheOutputIsSentAsItWas() {
    int count = 100_000;
    Fabric.SHM.run(
        2,
        world -> {
          int[] all = new int[3 * count];
          Arrays.setAll(all, i -> 10 * world.rank() + i / count);
          MemorySegment start = MemorySegment.ofArray(all).asSlice(0, 8L * count).asReadOnly();
          world.allToAll(Data.of(start, Datatype.INT), Data.of(all, count, 2 * count));
          assertThat(Arrays.copyOfRange(all, count, 2 * count)).containsOnly(world.rank());
          assertThat(Arrays.copyOfRange(all, 2 * count, 3 * count)).containsOnly(10 + world.rank());
        });
  }

  @Test
  void anotherThreadCannotEndAReceiveIntoAConfinedArenaAndLosesNothing() {
    Mpi.run(
        1,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment cell = arena.allocate(ValueLayout.JAVA_INT);
            Request receive = world.startReceive(Data.of(cell, Datatype.INT), 0, 0);
            world.send(Data.of(new int[] {42}), 0, 0, SendMode.SYNCHRONOUS);
            assertThatThrownBy(() -> CompletableFuture.supplyAsync(receive::test).join())
                .hasMessageContaining("only the thread of a confined arena");
            assertThat(receive.await().count()).isEqualTo(1);
            assertThat(cell.get(ValueLayout.JAVA_INT, 0)).isEqualTo(42);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 1000, 1 << 20})
  void memoryThatIsFreedUnderAReceiveEndsTheJobAndIsNamed(int bytes) {
    assertThatThrownBy(
            () ->
                Fabric.SHM.run(
                    2,
                    world -> {
                      if (world.rank() == 0) {
                        try (Arena arena = Arena.ofShared()) {
                          world.startReceive(Data.of(arena.allocate(bytes)), 1, 0);
                        }
                        world.send(Data.empty(), 1, 1);
                        // It never calls the library again, and must end all the same.
                        Thread.sleep(60_000);
                      } else {
                        world.receive(Data.empty(), 0, 1);
                        world.send(Data.of(new byte[bytes]), 0, 0);
                        world.barrier();
                      }
                    }))
        .isInstanceOfSatisfying(
            MpiException.class, e -> assertThat(e.kind()).isEqualTo(Kind.ABORTED))
        .hasMessageContaining("memory was freed while a request");
  }
}
