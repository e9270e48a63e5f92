package jmpi.tests.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a random rank of laplace at a random moment, and compares the grid with that of a run that
 * was left alone. It runs only when named, and takes the properties trials, size and seed.
 */
class KillTrial {
  private static final Pattern GRID = Pattern.compile("after (\\d+) iterations.*checksum (\\d+)");
  private static final String RESUMED = "going on with";

  @TempDir Path folder;

  @Test
  void theGridIsTheSameAfterEachKill() {
    trials(folder, Integer.getInteger("trials", 50), Integer.getInteger("size", 200));
  }

  /** Kills land in the start of JVMs, in saves, in a grow and a shrink, and between them. */
  static void trials(Path folder, int count, int size) {
    Random random = new Random(Long.getLong("seed", 1));
    String expected = grid(Product.jmpirun("-np", 1, "laplace", "--size", size).run());
    List<Object> arguments = List.of("--size", size, "--resize-at", "200:3,600:2");
    long start = System.nanoTime();
    assertThat(grid(laplace(folder, 0.02, arguments).run())).isEqualTo(expected);
    long span = System.nanoTime() - start;
    for (int hits = 0, runs = 1; hits < count; runs++) {
      assertThat(runs).as("runs for %d kills", count).isLessThan(10 * count + 10);
      try (Running job = laplace(folder, 0.02, arguments).start()) {
        long began = System.nanoTime();
        long moment = random.nextLong(span);
        job.until(() -> System.nanoTime() - began >= moment || !job.handle().isAlive(), "the time");
        killOne(job, random);
        Result result = job.await();
        assertThat(grid(result)).as(result.err()).isEqualTo(expected);
        if (result.err().contains("signal 9")) {
          System.out.printf("kill %d at %.2f s: %s%n", ++hits, moment / 1e9, effect(result));
        } else {
          // Too late, so the machine is faster than it was.
          span = Math.min(System.nanoTime() - began, moment > span / 2 ? span * 9 / 10 : span);
        }
      }
    }
    assertThat(folder).as("checkpoints left").isEmptyDirectory();
  }

  private static String effect(Result result) {
    return result.err().contains("restart 1") ? "same grid, restarted" : "same grid, went on";
  }

  /** From the kill to the first line of the job that has read its checkpoint. */
  @Test
  void timeFromAKillToRunningAgain() {
    Random random = new Random(Long.getLong("seed", 1));
    List<Double> seconds = new ArrayList<>();
    for (int trial = 0; trial < 7; trial++) {
      try (Running job = laplace(folder, 0.2, List.of()).start()) {
        job.awaitLines(1, "Iteration 1000");
        long killed = System.nanoTime();
        killOne(job, random);
        job.awaitLines(1, RESUMED);
        seconds.add((System.nanoTime() - killed) / 1e9);
      }
    }
    seconds.sort(null);
    System.out.printf(
        "from a kill to running again: median %.2f s (%.2f to %.2f)%n",
        seconds.get(seconds.size() / 2), seconds.getFirst(), seconds.getLast());
  }

  private static Command laplace(Path folder, double interval, List<Object> arguments) {
    return Product.jmpirun(
            "-np", 2, "--restart", 1, "--checkpoint-interval", interval, "laplace", arguments)
        .in(folder);
  }

  private static void killOne(Running job, Random random) {
    List<ProcessHandle> ranks = new ArrayList<>();
    job.until(() -> ranks.addAll(ranksOf(job)) || !job.handle().isAlive(), "a rank");
    if (!ranks.isEmpty()) {
      ranks.get(random.nextInt(ranks.size())).destroyForcibly();
    }
  }

  private static List<ProcessHandle> ranksOf(Running job) {
    return job.handle()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("laplace.jar"))
        .toList();
  }

  /** The last result counts: a job that is killed while it exits prints a second. */
  private static String grid(Result result) {
    List<String> grids =
        GRID.matcher(result.succeeded().out())
            .results()
            .map(g -> g.group(1) + " " + g.group(2))
            .toList();
    assertThat(grids).as(result.out()).isNotEmpty();
    return grids.getLast();
  }
}
