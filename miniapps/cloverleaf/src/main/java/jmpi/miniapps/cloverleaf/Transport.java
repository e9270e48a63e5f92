package jmpi.miniapps.cloverleaf;

import java.util.Arrays;

/**
 * The two steps of advecting any quantity, a row at a time. Control volumes, which are cells or the
 * surroundings of nodes, stand in line along an axis. A flow at index i passes from the volume
 * before i to the volume at i, or the other way if it is negative.
 */
final class Transport {
  private static final double SIXTH = 1.0 / 6;

  /** The faces that are fitted at a time, before the next level stretch is looked for. */
  private static final int RUN = 128;

  /**
   * What carries a quantity: volume for density, and mass for energy and velocity.
   *
   * @param flow the amount that passes into each control volume from the one before
   * @param content the amount in each control volume before the sweep
   */
  record Carrier(Rows flow, Rows content) {}

  private Transport() {}

  /**
   * Sets {@code flux} to the flow times the mean value of what leaves the donor, at the indices up
   * to {@code end}. The value's profile in the donor is fitted to the part of {@code shape} that
   * leaves, and limited as van Leer's is, so that it makes no new extremes.
   */
  static void findFlux(
      Rows value, Carrier carrier, Carrier shape, Axis axis, int y, int end, double[] flux) {
    double[] back = value.row(y - axis.rows);
    double[] here = value.row(y);
    multiply(carrier.flow().row(y), here, flux);
    // Where the value does not change across a face, the donor is flat and that product stands.
    for (int from = Chunk.HALO; from < end; from += RUN) {
      int level = Arrays.mismatch(here, from, end, back, from - axis.columns, end - axis.columns);
      if (level < 0) {
        return;
      }
      from += level;
      fitDonors(value, carrier, shape, axis, y, from, Math.min(end, from + RUN), flux);
    }
  }

  private static void multiply(double[] flow, double[] value, double[] flux) {
    for (int i = 0; i < flux.length; i++) {
      flux[i] = flow[i] * value[i];
    }
  }

  private static void fitDonors(
      Rows value,
      Carrier carrier,
      Carrier shape,
      Axis axis,
      int y,
      int from,
      int to,
      double[] flux) {
    double[] flow = carrier.flow().row(y);
    double[] farBack = value.row(y - 2 * axis.rows);
    double[] back = value.row(y - axis.rows);
    double[] here = value.row(y);
    double[] next = value.row(y + axis.rows);
    double[] contentBack = carrier.content().row(y - axis.rows);
    double[] contentHere = carrier.content().row(y);
    double[] shapeFlow = shape.flow().row(y);
    double[] shapeBack = shape.content().row(y - axis.rows);
    double[] shapeHere = shape.content().row(y);
    int step = axis.columns;
    for (int i = from; i < to; i++) {
      double donor = here[i];
      double jump = donor - back[i - step];
      if (jump != 0) {
        boolean forwards = flow[i] > 0;
        donor = forwards ? back[i - step] : donor;
        double upwindJump = forwards ? donor - farBack[i - 2 * step] : next[i + step] - donor;
        if (upwindJump * jump > 0) {
          double leaving = flow[i] / (forwards ? contentBack[i - step] : -contentHere[i]);
          double fitted = shapeFlow[i] / (forwards ? shapeBack[i - step] : -shapeHere[i]);
          double rise = (1 - leaving) * limitedRise(upwindJump, jump, fitted);
          donor += forwards ? rise : -rise;
        }
      }
      flux[i] = flow[i] * donor;
    }
  }

  /** The rise along the axis over half of a donor. Both jumps are along it too, with one sign. */
  private static double limitedRise(double upwindJump, double downwindJump, double leaving) {
    double upwind = Math.abs(upwindJump);
    double downwind = Math.abs(downwindJump);
    double smooth = SIXTH * ((1 + leaving) * upwind + (2 - leaving) * downwind);
    double size = Math.min(Math.min(upwind, downwind), smooth);
    return downwindJump > 0 ? size : -size;
  }

  /** Updates a value per unit of mass in row y, from its fluxes and the mass before and after. */
  static void applyFlux(
      double[] value,
      Rows flux,
      double[] massBefore,
      double[] massAfter,
      Axis axis,
      int y,
      int end) {
    double[] in = flux.row(y);
    double[] out = flux.next(y, axis);
    for (int i = Chunk.HALO; i < end; i++) {
      value[i] = (value[i] * massBefore[i] + in[i] - out[i]) / massAfter[i];
    }
  }
}
