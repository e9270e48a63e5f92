package jmpi.examples;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;

/**
 * Gravity among N bodies. Each rank keeps its own, while a copy of every rank's travels round a
 * ring: the next block arrives as the pull of this one is summed.
 *
 * <p>Usage: {@code PipelinedNBody [BODIES [SECONDS]]}. It repeats for that long, and prints the
 * time of the fastest sweep.
 */
public final class PipelinedNBody {
  /** A body is its three coordinates and its mass. */
  private static final int BODY = 4;

  private static final double SOFTENING = 1e-4;

  private PipelinedNBody() {}

  /** Runs one rank. */
  public static void main(String[] args) {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    double seconds = args.length > 1 ? Double.parseDouble(args[1]) : 0;
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      double[] mine = bodies(count, world);
      double[] forces = new double[mine.length];
      double fastest = Double.POSITIVE_INFINITY;
      double spent = 0;
      do {
        long start = System.nanoTime();
        sweep(world, mine, forces);
        double took = world.allReduce((System.nanoTime() - start) * 1e-9, Op.MAX);
        fastest = Math.min(fastest, took);
        spent += took;
      } while (spent < seconds);

      // Every pull has its opposite on another body, unless a block was lost or met twice.
      double net = 0;
      double gross = 0;
      for (double force : forces) {
        net += force;
        gross += Math.abs(force);
      }
      if (!(Math.abs(world.allReduce(net, Op.SUM)) <= 1e-10 * world.allReduce(gross, Op.SUM))) {
        throw new IllegalStateException("the forces do not cancel");
      }
      if (world.rank() == 0) {
        System.out.printf(Locale.ROOT, "%d bodies, forces cancel, %.9f seconds%n", count, fastest);
      }
    }
  }

  /** Blocks are equally long: places past the last body hold no mass. */
  private static double[] bodies(int count, Communicator world) {
    int each = Math.ceilDiv(count, world.size());
    double[] bodies = new double[each * BODY];
    int real = Math.clamp(count - world.rank() * (long) each, 0, each);
    SplittableRandom random = new SplittableRandom(world.rank());
    for (int i = 0; i < real * BODY; i++) {
      bodies[i] = random.nextDouble();
    }
    return bodies;
  }

  private static void sweep(Communicator world, double[] mine, double[] forces) {
    int right = (world.rank() + 1) % world.size();
    int left = (world.rank() + world.size() - 1) % world.size();
    double[] visiting = mine.clone();
    double[] arriving = new double[mine.length];
    Arrays.fill(forces, 0);
    for (int step = 1; step < world.size(); step++) {
      Request receive = world.startReceive(Data.of(arriving), left, 0);
      Request send = world.startSend(Data.of(visiting), right, 0);
      attract(mine, visiting, forces);
      Request.awaitAll(receive, send);
      double[] spare = visiting;
      visiting = arriving;
      arriving = spare;
    }
    attract(mine, visiting, forces);
  }

  private static void attract(double[] mine, double[] others, double[] forces) {
    for (int i = 0; i < mine.length; i += BODY) {
      double x = 0;
      double y = 0;
      double z = 0;
      for (int j = 0; j < others.length; j += BODY) {
        double dx = others[j] - mine[i];
        double dy = others[j + 1] - mine[i + 1];
        double dz = others[j + 2] - mine[i + 2];
        double square = dx * dx + dy * dy + dz * dz + SOFTENING;
        double pull = others[j + 3] / (square * Math.sqrt(square));
        x += pull * dx;
        y += pull * dy;
        z += pull * dz;
      }
      forces[i] += mine[i + 3] * x;
      forces[i + 1] += mine[i + 3] * y;
      forces[i + 2] += mine[i + 3] * z;
    }
  }
}
