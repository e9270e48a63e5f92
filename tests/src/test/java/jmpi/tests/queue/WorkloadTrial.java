package jmpi.tests.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import jmpi.tests.Product;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the two published workloads for real, with and without resizing, and holds each against its
 * simulation. The four queues run side by side, since their jobs sleep. It takes minutes, so its
 * name keeps it out of the usual tests.
 */
class WorkloadTrial {
  private static final int JOBS = 10;

  /**
   * On a small machine, jobs that start together take longer for it than the one that is measured.
   */
  private static final double TOLERANCE_PERCENT = 5;

  private static final Map<Integer, Integer> SECONDS =
      Map.of(1, 634, 2, 350, 4, 191, 8, 113, 16, 77);

  /**
   * One run.
   *
   * @param speed what all times are divided by
   * @param delay real seconds, which keep the four from starting their JVMs at the same moment
   */
  private record Workload(
      int slots, int every, int min, int preferred, int max, double speed, int delay) {
    List<String> times() {
      return SECONDS.entrySet().stream()
          .map(time -> time.getKey() + "=" + time.getValue() / speed)
          .toList();
    }
  }

  private record Outcome(double real, double simulated) {}

  @TempDir Path folder;

  @Test
  @Timeout(3600)
  void theQueueAgreesWithItsSimulation() throws Exception {
    List<Future<Outcome>> runs = new ArrayList<>();
    try (var threads = Executors.newCachedThreadPool()) {
      for (Workload workload :
          List.of(
              new Workload(16, 0, 16, 16, 16, 4, 0),
              new Workload(16, 0, 1, 4, 16, 3, 40),
              new Workload(20, 5, 2, 2, 2, 3, 60),
              new Workload(20, 5, 2, 2, 16, 2, 6))) {
        runs.add(threads.submit(() -> run(workload)));
      }
    }
    for (Future<Outcome> run : runs) {
      assertThat(run.get().real)
          .isCloseTo(run.get().simulated, withinPercentage(TOLERANCE_PERCENT));
    }
  }

  private Outcome run(Workload workload) throws IOException {
    Path own = Files.createTempDirectory(folder, "");
    Path hosts = Files.writeString(own.resolve("hosts"), "localhost slots=" + workload.slots);
    try (TestQueue queue =
        new TestQueue(own.resolve("queue"), c -> c.within(Duration.ofHours(1)))) {
      LockSupport.parkNanos(Duration.ofSeconds(workload.delay).toNanos());
      queue.start("--hostfile", hosts);
      // Job 1 has no work, and so measures a start. Job 2 holds all slots until the clock starts.
      queue.run("submit", "-np", workload.preferred, Sleeper.class, workload.preferred + "=0.001");
      queue.awaitLog("job 1: done");
      Path gate = own.resolve("gate");
      queue.run(
          "submit",
          "--slots",
          workload.slots,
          "-np",
          1,
          "sh",
          "-c",
          "until [ -e $0 ]; do sleep 0.1; done",
          gate);
      if (workload.every > 0) {
        Files.createFile(gate);
        queue.awaitLog("job 2: done");
      }
      submitAll(queue, workload);
      Files.writeString(gate, "");
      queue.jmpiq("wait").run().succeeded();

      JsonObject report = queue.report();
      double start = figure(report, 1, "run_seconds");
      double zero = figure(report, 3, "arrival_seconds") + figure(report, 3, "wait_seconds");
      double real = report.get("total_seconds").getAsDouble() - zero;
      JsonObject simulated = simulate(workload, start, own);
      double withStarts = simulated.get("total_seconds").getAsDouble();
      System.out.printf(
          "%s%n  real %.1f s; simulated %.1f s, or %.1f s with starts of %.2f s%n%s%s",
          workload,
          real,
          simulate(workload, 0, own).get("total_seconds").getAsDouble(),
          withStarts,
          start,
          sideBySide(report, simulated, "run_seconds"),
          sideBySide(report, simulated, "resizes"));
      return new Outcome(real, withStarts);
    }
  }

  private static double figure(JsonObject report, int job, String name) {
    return Double.parseDouble(TestQueue.column(report, name).get(job - 1));
  }

  private static String sideBySide(JsonObject real, JsonObject simulated, String name) {
    return "  %s%n    real      %s%n    simulated %s%n"
        .formatted(
            name,
            TestQueue.column(real, name).subList(2, 2 + JOBS),
            TestQueue.column(simulated, name));
  }

  private static void submitAll(TestQueue queue, Workload workload) {
    List<Object> range =
        List.of("--min-np", workload.min, "--max-np", workload.max, "--resize-factor", 2);
    long began = System.nanoTime();
    List<Running> submissions = new ArrayList<>();
    for (int job = 0; job < JOBS; job++) {
      LockSupport.parkNanos(
          began + (long) (job * workload.every / workload.speed * 1e9) - System.nanoTime());
      submissions.add(
          queue
              .jmpiq("submit", "-np", workload.preferred, range, Sleeper.class, workload.times())
              .start());
    }
    submissions.forEach(submission -> submission.await().succeeded());
  }

  private static JsonObject simulate(Workload workload, double startSeconds, Path folder)
      throws IOException {
    String text =
        """
        slots = %d
        start-seconds = %s
        [[job]]
        count = %d
        every = %s
        min = %d
        preferred = %d
        max = %d
        factor = 2
        seconds = { %s }
        """
            .formatted(
                workload.slots,
                startSeconds,
                JOBS,
                workload.every / workload.speed,
                workload.min,
                workload.preferred,
                workload.max,
                String.join(", ", workload.times()));
    Path file = Files.writeString(folder.resolve("workload.toml"), text);
    return TestQueue.lastLine(
        Product.jmpiq("simulate", file, "--json", "-").run().succeeded().out());
  }
}
