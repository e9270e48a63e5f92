package jmpi.examples;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;

/** Heat spreads along a rod, whose pieces swap their end cells while they work on the rest. */
public final class HeatRod {
  private static final int CELLS = 50;
  private static final int STEPS = 200;
  private static final double HEAT = 100;
  private static final int HALO = 0;

  private HeatRod() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int left = world.rank() > 0 ? world.rank() - 1 : Communicator.NO_RANK;
      int right = world.rank() < world.size() - 1 ? world.rank() + 1 : Communicator.NO_RANK;
      double[] now = new double[CELLS + 2];
      double[] next = new double[CELLS + 2];
      now[CELLS] = world.rank() == 0 ? HEAT : 0;

      for (int step = 0; step < STEPS; step++) {
        // An end with no neighbour is insulated: its halo cell keeps this mirror image.
        now[0] = now[1];
        now[CELLS + 1] = now[CELLS];
        Request[] halo = {
          world.startReceive(Data.of(now, 0, 1), left, HALO),
          world.startReceive(Data.of(now, CELLS + 1, 1), right, HALO),
          world.startSend(Data.of(now, 1, 1), left, HALO),
          world.startSend(Data.of(now, CELLS, 1), right, HALO)
        };
        diffuse(now, next, 2, CELLS - 1);
        Request.awaitAll(halo);
        diffuse(now, next, 1, 1);
        diffuse(now, next, CELLS, CELLS);
        System.arraycopy(next, 1, now, 1, CELLS);
      }

      double total = world.allReduce(Arrays.stream(now, 1, CELLS + 1).sum(), Op.SUM);
      if (Math.abs(total - HEAT) > 1e-9 || (world.rank() == 1 && now[1] <= 0)) {
        throw new AssertionError("the heat is " + total + ", and the first cell has " + now[1]);
      }
      if (world.rank() == 0) {
        System.out.println("the rod still holds " + Math.round(total) + " units of heat");
      }
    }
  }

  private static void diffuse(double[] now, double[] next, int first, int last) {
    for (int i = first; i <= last; i++) {
      next[i] = now[i] + 0.25 * (now[i - 1] - 2 * now[i] + now[i + 1]);
    }
  }
}
