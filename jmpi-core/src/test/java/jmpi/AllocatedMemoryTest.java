package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.runtime.RanksAsThreads;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory from {@link Mpi#allocate}, which peers on the host read in place. */
class AllocatedMemoryTest {
  @TempDir Path folder;

  /** With 18 ranks on a host, the last senders share a ring. */
  @ParameterizedTest
  @CsvSource({"shm,2,40", "shm,18,2", "tcp,2,3", "threads,2,3"})
  void aSenderMayOverwriteItsMemoryAsSoonAsTheCallReturns(String transport, int ranks, int rounds) {
    run(
        transport,
        ranks,
        mpi -> {
          Communicator world = mpi.world();
          Random random = new Random(4);
          for (int round = 1; round <= rounds; round++) {
            int count = 4096 + random.nextInt(ranks == 2 ? 100_000 : 100);
            MemorySegment sent = mpi.allocate(8L * count * ranks + 24).asSlice(24);
            for (long i = 0; i < (long) count * ranks; i++) {
              sent.setAtIndex(JAVA_LONG, i, i * ranks + world.rank());
            }
            long[] got = new long[count * ranks];
            world.allToAll(Data.of(sent, Datatype.LONG), Data.of(got));
            sent.fill((byte) -1);
            long first = (long) world.rank() * count;
            assertThat(
                    IntStream.range(0, got.length)
                        .allMatch(i -> got[i] == (first + i % count) * ranks + i / count))
                .isTrue();
          }
        });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aMessageThatIsLongerThanALoanOrIsNotYetWantedArrivesWhole() {
    run(
        "shm",
        2,
        mpi -> {
          Communicator world = mpi.world();
          MemorySegment memory = mpi.allocate(40 << 20);
          if (world.rank() == 0) {
            memory.fill((byte) 1);
            world.send(Data.of(memory.asSlice(0, 100_000)), 1, 1);
            memory.fill((byte) 2);
            world.send(Data.of(memory), 1, 2);
            memory.fill((byte) 3);
            return;
          }
          MemorySegment expected = Arena.ofAuto().allocate(memory.byteSize());
          world.receive(Data.of(memory), 0, 2);
          assertThat(memory.mismatch(expected.fill((byte) 2))).isEqualTo(-1);
          world.receive(Data.of(memory), 0, 1);
          assertThat(memory.mismatch(expected.fill((byte) 1))).isEqualTo(100_000);
        });
  }

  @Test
  void blocksThatNobodyUsesGiveTheirRoomBack() {
    run(
        "shm",
        2,
        mpi -> {
          for (int i = 0; i < 24 && mpi.world().rank() == 0; i++) {
            assertThat(mpi.allocate(32 << 20).isMapped()).isTrue();
            assertThat(Stream.of(folder.toFile().listFiles()).mapToLong(File::length).sum())
                .isLessThan(400 << 20);
          }
          mpi.world().barrier();
        });
  }

  private void run(String transport, int ranks, RanksAsThreads.Program program) {
    Map<String, String> settings =
        Map.of("transport", transport, "wait", "yield", "shm.dir", folder.toString());
    ThreadJobs.runSpawning(new int[ranks], settings, program);
  }
}
