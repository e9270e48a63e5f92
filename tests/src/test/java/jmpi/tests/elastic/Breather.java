package jmpi.tests.elastic;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Malleable.Outcome;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Replicated;
import jmpi.tests.Running;

/**
 * A malleable program that idles, and checks its state at each step. Files in the folder that is
 * its argument steer it: with "finish" it ends, with "poison" newcomers throw, with "throw" its
 * ranks throw, and with "linger" those that leave wait.
 */
public final class Breather {
  private static final int CELLS = 60;
  private static final long STEP_MILLIS = 10;

  /** What rank 0 prints whenever the job starts or has other ranks. */
  public record Report(Outcome outcome, int step, List<String> hosts, List<Long> pids) {
    /** Waits for the job's report with this number, from 1. */
    public static Report await(Running job, int number) {
      job.until(
          () -> !job.handle().isAlive() || job.out().split("report .*\n", -1).length > number,
          "report " + number);
      String[] words = job.awaitLines(number, "report ").get(number - 1).split(" ", -1);
      return new Report(
          Outcome.valueOf(words[1]),
          Integer.parseInt(words[2]),
          List.of(words[3].split(",", -1)),
          Stream.of(words[4].split(",", -1)).map(Long::valueOf).toList());
    }
  }

  private Breather() {}

  public static void main(String[] arguments) throws InterruptedException {
    Path folder = Path.of(arguments[0]);
    try (Mpi mpi = Mpi.init();
        Malleable job = Malleable.of(mpi.world(), "breather")) {
      if (Malleable.isNewcomer(mpi.world()) && Files.exists(folder.resolve("poison"))) {
        throw new IllegalStateException("poisoned");
      }
      DistributedArray<long[]> cells = job.array("cells", long[].class, Distribution.block(CELLS));
      Replicated<Integer> step = job.replicated("step", Codec.of(Integer.class), 0);
      do {
        Outcome outcome = job.safePoint();
        if (outcome == Outcome.LEAVE) {
          while (Files.exists(folder.resolve("linger"))) {
            Thread.sleep(STEP_MILLIS);
          }
          return;
        } else if (outcome != Outcome.UNCHANGED) {
          report(job.world(), outcome, step.get());
        }
        advance(cells, step);
        if (Files.exists(folder.resolve("throw"))) {
          throw new IllegalStateException("as asked");
        }
        Thread.sleep(STEP_MILLIS);
      } while (!job.world().allReduce(Files.exists(folder.resolve("finish")), Op.LOGICAL_OR));
    }
  }

  private static void advance(DistributedArray<long[]> cells, Replicated<Integer> step) {
    for (int i = 0; i < cells.ownedCount(0); i++) {
      long index = cells.globalIndex(0, i);
      if (cells.local()[i] != index * step.get()) {
        throw new AssertionError("cell " + index + " is wrong at step " + step.get());
      }
      cells.local()[i] += index;
    }
    step.set(step.get() + 1);
  }

  private static void report(Communicator world, Outcome outcome, int step) {
    long[] pids = world.allGather(ProcessHandle.current().pid());
    if (world.rank() == 0) {
      System.out.println(
          String.join(
              " ",
              "report " + outcome + " " + step,
              String.join(",", IntStream.range(0, pids.length).mapToObj(world::hostName).toList()),
              String.join(",", Arrays.stream(pids).mapToObj(Long::toString).toList())));
    }
  }
}
