package jmpi.tests.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves that are cut short by real signals and by the kernel. */
class SavingTest {
  private static final int SAVED_AND_STOPPED = 75;
  private static final String FILE = "checkpoint.jmpi";

  @TempDir Path folder;
  @TempDir Path sockets;

  private Command counter(int ranks, int saveEvery) {
    return Product.jmpirun("-np", ranks, "--checkpoint-dir", folder, Counter.class)
        .env("JMPI_CHECKPOINT_ITERATIONS", saveEvery);
  }

  private static long word(String line, int index) {
    return Long.parseLong(line.split(" ", -1)[index]);
  }

  private static long step(String line) {
    return word(line, 1);
  }

  private List<String> files() {
    return List.of(folder.toFile().list((_, name) -> !name.equals(".lock")));
  }

  /** Sends SIGTERM once the job runs. Its output may overtake the word that it has safe points. */
  private Result stop(Command command) {
    Path jobs = sockets.resolve("jobs");
    Command list = Product.jmpirun("list").env("JMPI_JOBS_DIR", jobs);
    try (Running job = command.env("JMPI_JOBS_DIR", jobs).start()) {
      job.awaitLines(1, "UNCHANGED");
      job.until(() -> list.run().out().matches("(?s).* \\d+(\\+|-\\d+) .*"), "its range of sizes");
      Running.signal("TERM", job.handle().pid());
      return job.await();
    }
  }

  @Test
  void aSecondJobIsRefusedAKillLeavesTheLastSaveAndNoLockAndSigtermSavesTheNextStep() {
    Product.requireCommand("ps");
    long lastPassed;
    try (Running job = counter(2, 1).start()) {
      long writer = word(job.awaitLines(1, "UNCHANGED").getFirst(), 2);
      assertThat(counter(1, 1).run().exitedWith(1).err()).contains("another job is using it");
      job.until(() -> isFrozenWhileSaving(writer), "a save under way");
      Running.signal("KILL", writer);
      lastPassed = step(job.await().lines().getLast());
    }
    assertThat(files()).hasSize(2);

    List<String> resumed = stop(counter(3, 0)).exitedWith(SAVED_AND_STOPPED).lines();

    assertThat(resumed.getFirst()).startsWith("RESTORED " + lastPassed + " ");
    assertThat(files()).containsExactly(FILE);
    assertThat(stop(counter(1, 0)).exitedWith(SAVED_AND_STOPPED).lines().getFirst())
        .startsWith("RESTORED " + (step(resumed.getLast()) + 1) + " ");
  }

  private boolean isFrozenWhileSaving(long writer) {
    if (files().size() < 2) {
      return false;
    }
    Running.signal("STOP", writer);
    // A rename or a sync that has begun is finished first, so the state must be awaited.
    boolean frozen =
        Product.command("ps", "-L", "-o", "stat=", "-p", writer).run().lines().stream()
            .allMatch(state -> state.startsWith("T"));
    if (frozen && files().size() == 2) {
      return true;
    }
    Running.signal("CONT", writer);
    return false;
  }

  @Test
  void aSaveWithNoRoomKeepsTheLastOneAndTheJobButFailsAStop() throws IOException {
    stop(counter(1, 0)).exitedWith(SAVED_AND_STOPPED);
    byte[] whole = Files.readAllBytes(folder.resolve(FILE));

    // 4 or 8 MB, as the shell counts its blocks.
    Result cramped = stop(counter(1, 1).under("sh", "-c", "ulimit -f 8000; exec \"$@\"", "sh"));

    cramped.exitedWith(1);
    assertThat(cramped.err())
        .contains("cannot save a checkpoint in " + folder, "File too large; the job goes on");
    assertThat(files()).containsExactly(FILE);
    assertThat(folder.resolve(FILE)).hasBinaryContent(whole);
  }
}
