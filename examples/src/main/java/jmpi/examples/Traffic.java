package jmpi.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/**
 * The messages of three common kinds of program, with the computing left out, so that a cost model
 * of messages can be held against them.
 *
 * <p>Usage: {@code Traffic halo|transpose|training DOUBLES [SECONDS]}. It repeats for that long,
 * and prints the time of a step in the median batch of steps, as {@code micro} does.
 */
public final class Traffic {
  private static final double BATCH_SECONDS = 0.01;

  /** One step, and a test of what the steps have delivered. */
  private record Program(Runnable step, Supplier<DoubleStream> result, double expected) {}

  private Traffic() {}

  /** Runs one rank. */
  public static void main(String[] args) {
    String kind = args.length > 0 ? args[0] : "halo";
    int length = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
    double seconds = args.length > 2 ? Double.parseDouble(args[2]) : 0;
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      Program program =
          switch (kind) {
            case "halo" -> halo(world, length);
            case "transpose" -> transpose(world, length);
            case "training" -> training(world, length);
            default -> throw new IllegalArgumentException("there is no traffic called " + kind);
          };
      double step = medianSeconds(world, program.step, seconds);
      if (program.result.get().anyMatch(value -> value != program.expected)) {
        throw new IllegalStateException("wrong values arrived");
      }
      if (world.rank() == 0) {
        System.out.printf(Locale.ROOT, "%s, values arrived, %.9f seconds%n", kind, step);
      }
    }
  }

  /** A stencil code: edges go to the right and come back, and all agree on a residual. */
  private static Program halo(Communicator world, int length) {
    int right = (world.rank() + 1) % world.size();
    int left = (world.rank() + world.size() - 1) % world.size();
    double[] mine = filled(length, world.rank());
    Data edge = Data.of(mine);
    double[] theirs = filled(length, -1);
    Data ghosts = Data.of(theirs);
    Runnable step =
        () -> {
          world.sendReceive(edge, right, 0, ghosts, left, 0);
          world.sendReceive(ghosts, left, 1, edge, right, 1);
          world.allReduce(mine[0], Op.MAX);
        };
    return new Program(step, () -> Arrays.stream(theirs), left);
  }

  /** A spectral code: a block goes to every rank, and comes back. */
  private static Program transpose(Communicator world, int length) {
    double[] mine = filled(length * world.size(), world.rank());
    Data rows = Data.of(mine);
    double[] theirs = filled(mine.length, -1);
    Data columns = Data.of(theirs);
    Runnable step =
        () -> {
          world.allToAll(rows, columns);
          world.allToAll(columns, rows);
        };
    int last = world.size() - 1;
    return new Program(step, () -> Arrays.stream(theirs, last * length, theirs.length), last);
  }

  /** Data-parallel training: gradients are summed, and so is the loss. */
  private static Program training(Communicator world, int length) {
    double[] sums = new double[length];
    Data gradient = Data.of(filled(length, 1));
    Data total = Data.of(sums);
    Runnable step =
        () -> {
          world.allReduce(gradient, total, Op.SUM);
          world.allReduce(sums[0], Op.SUM);
        };
    return new Program(step, () -> Arrays.stream(sums), world.size());
  }

  private static double[] filled(int length, double value) {
    double[] values = new double[length];
    Arrays.fill(values, value);
    return values;
  }

  /** The first half of the time is for the JIT compiler, and does not count. */
  private static double medianSeconds(Communicator world, Runnable step, double budget) {
    List<Double> warm = new ArrayList<>();
    double spent = 0;
    int steps = 1;
    do {
      double seconds = batch(world, step, steps);
      spent += seconds;
      if (spent >= budget / 2) {
        warm.add(seconds / steps);
      }
      steps *= seconds < BATCH_SECONDS ? 2 : 1;
    } while (spent < budget);
    return warm.stream().sorted().toList().get(warm.size() / 2);
  }

  /** The slowest rank's seconds, so that all ranks take the same decisions. */
  private static double batch(Communicator world, Runnable step, int steps) {
    world.barrier();
    long start = System.nanoTime();
    for (int i = 0; i < steps; i++) {
      step.run();
    }
    return world.allReduce((System.nanoTime() - start) * 1e-9, Op.MAX);
  }
}
