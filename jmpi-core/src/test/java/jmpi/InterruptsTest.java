package jmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jmpi.internal.runtime.RanksAsThreads;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No interrupt closes a socket or a file of the library. */
class InterruptsTest {
  private static final int ROUNDS = 5;

  private static void underInterrupts(boolean virtual, Runnable work) {
    AtomicBoolean done = new AtomicBoolean();
    Thread.Builder builder = virtual ? Thread.ofVirtual() : Thread.ofPlatform();
    CompletableFuture<Thread> worker = new CompletableFuture<>();
    CompletableFuture<Void> result =
        CompletableFuture.runAsync(work, task -> worker.complete(builder.start(task)))
            .whenComplete((_, _) -> done.set(true));
    while (!done.get()) {
      worker.join().interrupt();
      LockSupport.parkNanos(50_000);
    }
    result.join();
  }

  private static void run(String transport, RanksAsThreads.Program program) {
    Map<String, String> settings = Map.of("transport", transport, "tcp.bind", "127.0.0.1");
    ThreadJobs.runSpawning(new int[2], settings, program);
  }

  @ParameterizedTest
  @CsvSource({"shm, false", "tcp, true"})
  void whileAPortIsSetUp(String transport, boolean virtual) {
    run(transport, mpi -> underInterrupts(virtual, () -> meetAtPorts(mpi)));
  }

  private static void meetAtPorts(Mpi mpi) {
    Communicator world = mpi.world();
    Codec<String> text = Codec.of(String.class);
    for (int round = 0; round < ROUNDS; round++) {
      if (world.rank() == 0) {
        try (Port port = mpi.openPort()) {
          world.broadcast(port.name(), text, 0);
          mpi.self().accept(port, 0).disconnect();
        }
      } else {
        mpi.self().connect(world.broadcast("", text, 0), 0).disconnect();
      }
    }
    assertThat(world.allReduce(1, Op.SUM)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileWindowsFilesAndCheckpointsAreUsed(boolean virtual, @TempDir Path folder) {
    run("tcp", mpi -> underInterrupts(virtual, () -> useFiles(mpi.world(), folder)));

    assertThat(folder.resolve("data")).hasSize(2 * ROUNDS);
    assertThat(folder.resolve("checkpoint.jmpi")).isNotEmptyFile();
  }

  private static void useFiles(Communicator world, Path folder) {
    try (Malleable job = Malleable.of(world, "interrupted");
        ParallelFile file =
            ParallelFile.open(
                world, folder.resolve("data"), ParallelFile.Mode.WRITE, ParallelFile.Mode.CREATE)) {
      job.checkpointIn(folder, Duration.ZERO);
      for (int round = 0; round < ROUNDS; round++) {
        job.safePoint();
        file.writeOrdered(Data.of(new byte[1]));
        try (Window window = Window.allocateShared(world, 4096, 1)) {
          assertThat(window.sharedMemory(1).byteSize()).isEqualTo(4096);
        }
      }
    }
  }
}
