package jmpi.miniapps.cloverleaf;

import java.util.Arrays;
import java.util.Locale;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;

/** Finds the longest step that is stable in every cell of every rank. */
final class TimeStep {
  private static final double SHORTEST = 1e-7;
  private static final double SOUND_SAFETY = 0.7;
  private static final double FLOW_SAFETY = 0.5;
  private static final double COMPRESSION_SAFETY = 0.7;

  // The extremes over all cells. Each limit falls as its extreme grows, so only these are needed.
  private static final int SQUARED_SIGNAL_SPEED = 0;
  private static final int X_SPEED = 1;
  private static final int Y_SPEED = 2;
  private static final int COMPRESSION_RATE = 3;

  private final Communicator world;
  private final Fields fields;
  private final TimeControl control;
  private final double[] extremes = new double[4];
  private final Data extremesData = Data.of(extremes);
  private double length;
  private Limit limit = Limit.MAX;

  /** What can set the length of a step, as the output names it. */
  private enum Limit {
    SOUND,
    XVEL,
    YVEL,
    DIV,
    RISE,
    MAX
  }

  TimeStep(Communicator world, Fields fields, TimeControl control) {
    this.world = world;
    this.fields = fields;
    this.control = control;
  }

  /** Collective: the length of the next step, once every row has been scanned. */
  double next(double previous) {
    world.allReduce(extremesData, Op.MAX);

    double dx = fields.chunk.mesh.dx();
    double dy = fields.chunk.mesh.dy();
    length = Double.POSITIVE_INFINITY;
    shorten(Limit.MAX, control.maxStep());
    shorten(Limit.RISE, previous * control.rise());
    shorten(
        Limit.SOUND, SOUND_SAFETY * Math.min(dx, dy) / Math.sqrt(extremes[SQUARED_SIGNAL_SPEED]));
    shorten(Limit.XVEL, FLOW_SAFETY * dx / extremes[X_SPEED]);
    shorten(Limit.YVEL, FLOW_SAFETY * dy / extremes[Y_SPEED]);
    shorten(Limit.DIV, COMPRESSION_SAFETY / extremes[COMPRESSION_RATE]);
    Arrays.fill(extremes, 0);
    return length;
  }

  /** What set the length of the latest step. */
  String limitName() {
    return limit.name().toLowerCase(Locale.ROOT);
  }

  /** Whether the latest step is too short for the run to go on. The same on every rank. */
  boolean hasCollapsed() {
    return length < SHORTEST;
  }

  CommandException collapse(int step) {
    return CommandException.failed(
        length == 0
            ? "step " + step + ": a cell's state is not finite"
            : CFormat.format(
                "step %d: the time step of %.3g, set by '%s', is below the least allowed, %g",
                step, length, limitName(), SHORTEST));
  }

  private void shorten(Limit cause, double longest) {
    if (longest < length) {
      length = longest;
      limit = cause;
    }
  }

  /** Takes account of a row of cells. Needs its pressure and viscosity. */
  void scanRow(int y) {
    Chunk chunk = fields.chunk;
    double[] u = fields.xVelocity.row(y);
    double[] uAbove = fields.xVelocity.row(y + 1);
    double[] v = fields.yVelocity.row(y);
    double[] vAbove = fields.yVelocity.row(y + 1);
    double[] density = fields.density.row(y);
    double[] pressure = fields.pressure.row(y);
    double[] viscosity = fields.viscosity.row(y);
    double overDx = 1 / chunk.mesh.dx();
    double overDy = 1 / chunk.mesh.dy();
    double signal = extremes[SQUARED_SIGNAL_SPEED];
    double xSpeed = extremes[X_SPEED];
    double ySpeed = extremes[Y_SPEED];
    double compression = extremes[COMPRESSION_RATE];
    double left = 0.5 * (u[Chunk.HALO] + uAbove[Chunk.HALO]);
    xSpeed = larger(xSpeed, Math.abs(left));
    int end = chunk.end;
    for (int i = Chunk.HALO; i < end; i++) {
      double right = 0.5 * (u[i + 1] + uAbove[i + 1]);
      double bottom = 0.5 * (v[i] + v[i + 1]);
      double top = 0.5 * (vAbove[i] + vAbove[i + 1]);
      if (pressure[i] >= 0) {
        signal = larger(signal, (IdealGas.GAMMA * pressure[i] + 2 * viscosity[i]) / density[i]);
      } else if (Double.isNaN(pressure[i])) {
        // A negative pressure may pass, as after a sudden expansion, but this allows no step at
        // all.
        signal = Double.POSITIVE_INFINITY;
      }
      xSpeed = larger(xSpeed, Math.abs(right));
      ySpeed = larger(larger(ySpeed, Math.abs(bottom)), Math.abs(top));
      compression = larger(compression, (left - right) * overDx + (bottom - top) * overDy);
      left = right;
    }
    extremes[SQUARED_SIGNAL_SPEED] = signal;
    extremes[X_SPEED] = xSpeed;
    extremes[Y_SPEED] = ySpeed;
    extremes[COMPRESSION_RATE] = compression;
  }

  /** A branch that is rarely taken costs far less than {@code Math.max} does. */
  private static double larger(double soFar, double value) {
    return value > soFar ? value : soFar;
  }
}
