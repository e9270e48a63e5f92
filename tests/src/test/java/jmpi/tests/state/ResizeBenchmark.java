package jmpi.tests.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Malleable.Outcome;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Replicated;
import jmpi.tests.Product;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times the pause for a resize beside a checkpoint and restart, and an idle safe point beside an
 * all-reduce. It runs only when named, and takes the properties sizes (such as 1,2,4) and runs.
 */
class ResizeBenchmark {
  @TempDir Path folder;

  /**
   * Holds 100 MB, and prints the milliseconds from the start of the safe point that gave up one
   * size to the moment when all ranks of the next have their state. An argument is a size to ask
   * for itself.
   */
  public static final class Holder {
    private static final int CELLS = 12_500_000;

    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init();
          Malleable job = Malleable.of(mpi.world(), "holder")) {
        DistributedArray<double[]> cells =
            job.array("cells", double[].class, Distribution.block(CELLS));
        Replicated<Long> entered = job.replicated("entered", Codec.of(Long.class), 0L);
        while (true) {
          entered.set(System.currentTimeMillis());
          Outcome outcome = job.safePoint();
          if (outcome == Outcome.LEAVE) {
            return;
          }
          if (outcome != Outcome.UNCHANGED) {
            job.world().barrier();
            report(job.world(), outcome, System.currentTimeMillis() - entered.get(), cells);
          }
          if (outcome == Outcome.FRESH && arguments.length > 0) {
            job.requestSize(Integer.parseInt(arguments[0]));
          }
          // Stands in for a step's work, and leaves the cores to the JVMs that are starting.
          LockSupport.parkNanos(5_000_000);
        }
      }
    }

    private static void report(
        Communicator world, Outcome outcome, long pause, DistributedArray<double[]> cells) {
      double[] local = cells.local();
      long first = cells.globalIndex(0, 0);
      for (int i = 0; i < local.length; i++) {
        if (outcome == Outcome.FRESH) {
          local[i] = (double) (first + i);
        } else if (local[i] != (double) (first + i)) {
          throw new AssertionError("cell " + (first + i) + " is " + local[i]);
        }
      }
      world.barrier();
      if (world.rank() == 0) {
        System.out.println(outcome + " " + pause);
      }
    }
  }

  /** Prints the median nanoseconds of each call, over batches in which the two take turns. */
  public static final class Idler {
    private static final int BATCHES = 101;
    private static final int CALLS = 10_000;

    public static void main(String[] arguments) {
      try (Mpi mpi = Mpi.init();
          Malleable job = Malleable.of(mpi.world(), "idler")) {
        Communicator world = mpi.world();
        double[] safePoint = new double[BATCHES];
        double[] allReduce = new double[BATCHES];
        for (int batch = -BATCHES; batch < BATCHES; batch++) {
          safePoint[Math.max(batch, 0)] = nanos(job::safePoint);
          allReduce[Math.max(batch, 0)] = nanos(() -> world.allReduce(1.0, Op.SUM));
        }
        if (world.rank() == 0) {
          System.out.printf(
              "safe point %.0f ns, all-reduce of a double %.0f ns, ratio %.2f%n",
              median(safePoint), median(allReduce), median(safePoint) / median(allReduce));
        }
      }
    }

    private static double nanos(Runnable call) {
      long start = System.nanoTime();
      for (int n = 0; n < CALLS; n++) {
        call.run();
      }
      return (double) (System.nanoTime() - start) / CALLS;
    }
  }

  @Test
  void idleSafePoint() {
    for (List<?> flags : List.of(List.of(), List.of("--checkpoint-dir", folder))) {
      String figures = Product.jmpirun("-np", 2, flags, Idler.class).run().succeeded().out();
      System.out.print((flags.isEmpty() ? "no checkpoints: " : "with checkpoints: ") + figures);
    }
  }

  @Test
  void pause() {
    String[] sizes = System.getProperty("sizes", "1,2,4,2").split(",", -1);
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int run = 0; run < Integer.getInteger("runs", 3); run++) {
      for (int n = 1; n < sizes.length; n++) {
        String from = sizes[n - 1];
        String to = sizes[n];
        String name = from + " to " + to + " ranks, ";
        note(times, name + "jmpirun resize", resized(from, to));
        note(times, name + "requestSize", requested(from, to));
        note(
            times,
            name + "checkpoint and restart",
            restarted(from, to, folder.resolve(run + "-" + n)));
      }
    }
    times.forEach(
        (name, all) -> {
          double[] sorted = all.stream().mapToDouble(Double::doubleValue).sorted().toArray();
          System.out.printf(
              "%s: median %.0f ms (%.0f to %.0f)%n",
              name, median(sorted), sorted[0], sorted[sorted.length - 1]);
        });
  }

  private static void note(Map<String, List<Double>> times, String name, double milliseconds) {
    times.computeIfAbsent(name, _ -> new ArrayList<>()).add(milliseconds);
  }

  private static double resized(String from, String to) {
    try (Running job = Product.jmpirun("-np", from, Holder.class).start()) {
      job.awaitLines(1, "FRESH");
      job.until(
          () -> Product.jmpirun("resize", job.handle().pid(), to).run().status() == 0, "a resize");
      return lastFigure(job, "RESIZED");
    }
  }

  private static double requested(String from, String to) {
    try (Running job = Product.jmpirun("-np", from, Holder.class, to).start()) {
      return lastFigure(job, "RESIZED");
    }
  }

  private static double restarted(String from, String to, Path saved) {
    try (Running job =
        Product.jmpirun("-np", from, "--checkpoint-dir", saved, Holder.class).start()) {
      job.awaitLines(1, "FRESH");
      Running.signal("TERM", job.handle().pid());
      job.await().exitedWith(75);
    }
    try (Running job =
        Product.jmpirun("-np", to, "--checkpoint-dir", saved, Holder.class).start()) {
      return lastFigure(job, "RESTORED");
    } finally {
      assertThat(saved.resolve("checkpoint.jmpi").toFile().delete()).isTrue();
    }
  }

  /** Ends the job in order, so that it leaves no file behind. */
  private static double lastFigure(Running job, String outcome) {
    String line = job.awaitLines(1, outcome).getFirst();
    Running.signal("HUP", job.handle().pid());
    job.await();
    return Double.parseDouble(line.substring(outcome.length()));
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
