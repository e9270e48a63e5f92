package jmpi.miniapps.minixyce;

import java.util.ArrayList;
import java.util.List;
import jmpi.Communicator;
import jmpi.Op;

/**
 * The diodes at this rank's nodes, each replaced by the tangent to its curve at some voltage. A
 * diode is listed once for each of its ends, so no rank has to send another a current.
 */
final class Diodes {
  // SPICE's default diode at 27 degrees Celsius.
  private static final double SATURATION_AMPERES = 1e-14;
  private static final double THERMAL_VOLTS = 0.025864926;
  private static final double LEAKAGE_SIEMENS = 1e-12;

  /** Where the curve bends most sharply. Above it, a whole Newton step overshoots. */
  private static final double CRITICAL_VOLTS =
      THERMAL_VOLTS * Math.log(THERMAL_VOLTS / (Math.sqrt(2) * SATURATION_AMPERES));

  /** Newton's method doubles the digits, so after a move this small the error is rounding. */
  private static final double SETTLED_VOLTS = 1e-6;

  /** The diodes' ends at this rank's nodes, as the circuit is read. */
  static final class Ends {
    private record End(int row, double leaving) {}

    private final List<End> list = new ArrayList<>();
    private final Entries across = new Entries();

    /** {@code leaving} is 1 if the row is the anode's, and -1 if it is the cathode's. */
    void add(int row, double leaving, long anode, long cathode) {
      if (anode != Address.NOWHERE) {
        across.add(list.size(), anode, 1);
      }
      if (cathode != Address.NOWHERE) {
        across.add(list.size(), cathode, -1);
      }
      list.add(new End(row, leaving));
    }
  }

  private final Communicator world;
  private final List<Ends.End> ends;

  /** Gives each end's diode's voltage from the unknowns. */
  private final SparseMatrix across;

  private final double[] volts;
  private final double[] tangentVolts;
  private final double[] siemens;

  /** Collective. */
  Diodes(Communicator world, Ends ends) {
    this.world = world;
    this.ends = ends.list;
    across = new SparseMatrix(world, this.ends.size(), ends.across);
    volts = new double[this.ends.size()];
    tangentVolts = new double[volts.length];
    siemens = new double[volts.length];
  }

  /** Adds to a right-hand side the currents that the tangents have at no voltage. */
  void linearize(double[] rightSide) {
    for (int n = 0; n < volts.length; n++) {
      double at = tangentVolts[n];
      double growth = SATURATION_AMPERES * Math.exp(at / THERMAL_VOLTS);
      double slope = growth / THERMAL_VOLTS;
      siemens[n] = slope + LEAKAGE_SIEMENS;
      Ends.End end = ends.get(n);
      rightSide[end.row] -= end.leaving * (growth - SATURATION_AMPERES - slope * at);
    }
  }

  /** A linear circuit's matrix with the tangents' conductances added. */
  LinearOperator addedTo(LinearOperator linear) {
    return (x, product) -> {
      linear.multiply(x, product);
      across.multiply(x, volts);
      for (int n = 0; n < volts.length; n++) {
        Ends.End end = ends.get(n);
        product[end.row] += end.leaving * siemens[n] * volts[n];
      }
    };
  }

  /** Collective: moves the tangents towards a solution, and tells whether all were there. */
  boolean moveTo(double[] x) {
    across.multiply(x, volts);
    double farthest = 0;
    for (int n = 0; n < volts.length; n++) {
      // Far in reverse the curve is straight, so a tangent anywhere there is exact.
      double move = Math.max(volts[n], -1) - Math.max(tangentVolts[n], -1);
      farthest = Math.max(farthest, Math.abs(move));
      tangentVolts[n] = limited(tangentVolts[n], volts[n]);
    }
    return world.allReduce(farthest, Op.MAX) <= SETTLED_VOLTS;
  }

  /** Rises on the steep part only to where the curve has the current that the tangent promised. */
  private static double limited(double from, double to) {
    double start = Math.max(from, 0);
    return to <= CRITICAL_VOLTS || to <= start
        ? to
        : start + THERMAL_VOLTS * Math.log1p((to - start) / THERMAL_VOLTS);
  }
}
