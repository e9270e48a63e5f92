package jmpi;

import static jmpi.ParallelFile.Mode.CREATE;
import static jmpi.ParallelFile.Mode.WRITE;
import static jmpi.Window.Lock.SHARED;
import static jmpi.WindowTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaving a window or a file loses nothing, and hides no exception. */
class ClosingTest {
  private static final Path FULL_DISK = Path.of("/dev/full");
  private static final long LATE_MILLIS = 60;

  private final RuntimeException mistake = new IllegalStateException("a mistake");
  private Path path;

  private record Wrapper(Window window) implements AutoCloseable {
    @Override
    public void close() {
      window.close();
    }
  }

  @BeforeEach
  void choosePath(@TempDir Path folder) {
    path = folder.resolve("out.dat");
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void afterTheBlockALateRanksUpdateHasArrived(Fabric fabric) {
    fabric.run(3, ClosingTest::countWithALateRank);
  }

  @Test
  void aWindowThatIsUsedWhileHandlingAnExceptionStillWaits() {
    Mpi.run(
        2,
        world -> {
          long[] counter = {0};
          try {
            throw mistake;
          } catch (IllegalStateException e) {
            try (Window window = Window.create(world, Data.of(counter))) {
              addOneLate(world, window);
            }
          }
          assertThat(counter[0]).isEqualTo(world.rank() == 0 ? 2 : 0);
        });
  }

  @Test
  void afterTheBlockTheMemoryCanBeFreedThoughAGetWasUnderWay() {
    int bytes = 8 << 20;
    Fabric.SHM.run(
        2,
        world -> {
          byte[] into = new byte[bytes];
          try (Arena arena = Arena.ofShared();
              Window window = Window.create(world, Data.of(arena.allocate(bytes).fill((byte) 7)))) {
            window.lock(SHARED, 0);
            window.get(Data.of(into), 0, 0);
            world.barrier();
          }
          assertThat(into[bytes - 1]).isEqualTo((byte) 7);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"fence", "barrier", "receive", "sync", "compute"})
  void anExceptionInTheBlockEndsTheJobWhateverThePeerDoes(String peersCall) {
    assertEndsByTheMistake(
        world -> {
          try (Window window = Window.allocate(world, 8, 1);
              ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE)) {
            failOnRankOne(world);
            switch (peersCall) {
              case "fence" -> window.fence();
              case "barrier" -> world.barrier();
              case "receive" -> world.receive(Data.empty(), 1, 0);
              case "sync" -> file.sync();
              default -> new CountDownLatch(1).await();
            }
          }
        });
  }

  @Test
  void soDoesOneThatPassesAFinallyOrAWrapper() {
    assertEndsByTheMistake(
        world -> {
          Window window = Window.dynamic(world);
          try (Wrapper wrapper = new Wrapper(Window.dynamic(world))) {
            failOnRankOne(world);
            wrapper.window().fence();
          } finally {
            window.close();
            world.close();
          }
        });
  }

  @Test
  void aRankThatLeavesItsWindowToTheLibraryHoldsNobodyUp() {
    long[] counter = {0};
    Mpi.run(
        2,
        world -> {
          Window window = Window.create(world, Data.of(world.rank() == 0 ? counter : new long[0]));
          addOneLate(world, window);
          if (world.rank() == 1) {
            window.close();
          }
        });
    assertThat(counter).containsExactly(2);
  }

  @Test
  void afterTheBlockALateRanksWriteIsInTheFile() {
    Mpi.run(
        2,
        world -> {
          try (ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE)) {
            Thread.sleep(LATE_MILLIS * world.rank());
            file.startWriteAt(world.rank(), Data.of(new byte[] {(byte) (5 + world.rank())}));
          }
          assertThat(Files.readAllBytes(path)).containsExactly(5, 6);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingTheLibraryFinishesTheWritesToAnOpenFile(boolean atomic) {
    byte[] block = new byte[1 << 20];
    Mpi.run(
        2,
        world -> {
          ParallelFile file = ParallelFile.open(world, path, WRITE, CREATE);
          file.setAtomic(atomic);
          for (long turn = 0; turn < 16; turn++) {
            file.startWriteAt((2 * turn + world.rank()) * block.length, Data.of(block));
          }
        });
    assertThat(path).hasSize(32L * block.length);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFailedWriteThatNobodyAwaitsIsThrownBySyncOrByClosing() {
    Mpi.run(
        3,
        world -> {
          assertRefused(Kind.IO, "write " + FULL_DISK, writeToAFullDisk(world)::close);
          assertRefused(Kind.IO, "write " + FULL_DISK, writeToAFullDisk(world)::closeCollectively);
          try (ParallelFile file = writeToAFullDisk(world)) {
            // This device cannot be synced either, so the other ranks have errors of their own.
            assertRefused(Kind.IO, world.rank() == 1 ? "cannot write" : "cannot", file::sync);
          }
        });
    assertRefused(Kind.IO, "write " + FULL_DISK, () -> Mpi.run(2, ClosingTest::writeToAFullDisk));
  }

  private static void countWithALateRank(Communicator world) throws InterruptedException {
    long[] counter = {0};
    try (Window window = Window.create(world, Data.of(counter))) {
      addOneLate(world, window);
    }
    assertThat(counter[0]).isEqualTo(world.rank() == 0 ? world.size() : 0);
  }

  private static void addOneLate(Communicator world, Window window) throws InterruptedException {
    Thread.sleep(world.rank() == 1 ? LATE_MILLIS : 0);
    window.lock(SHARED, 0);
    window.accumulate(Data.of(new long[] {1}), 0, 0, Op.SUM);
    window.unlock(0);
  }

  private static ParallelFile writeToAFullDisk(Communicator world) {
    ParallelFile file = ParallelFile.open(world, FULL_DISK, WRITE);
    if (world.rank() == 1) {
      var _ = file.startWriteAt(0, Data.of(new byte[1])).toFuture();
    }
    return file;
  }

  private void failOnRankOne(Communicator world) {
    if (world.rank() == 1) {
      throw mistake;
    }
  }

  private void assertEndsByTheMistake(RankProgram program) {
    assertThatThrownBy(() -> Mpi.run(2, program)).isSameAs(mistake);
  }
}
