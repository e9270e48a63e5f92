package jmpi.miniapps.minife;

import java.util.Arrays;

/**
 * A trilinear brick of any shape, with unit conductivity and a unit heat source, integrated at 2 x
 * 2 x 2 Gauss points. Bits 0, 1 and 2 of a node's number tell its side in x, y and z.
 */
final class Hex8 {
  static final int NODES = 8;

  private static final int POINTS = 8;
  private static final int SAMPLES = POINTS * NODES;

  /** The shape functions, and their slopes on the reference cube, at {@code point * 8 + node}. */
  private static final double[] SHAPE = tabulate(-1);

  private static final double[] SLOPE_U = tabulate(Box.X);
  private static final double[] SLOPE_V = tabulate(Box.Y);
  private static final double[] SLOPE_W = tabulate(Box.Z);

  private final double[] x = new double[NODES];
  private final double[] y = new double[NODES];
  private final double[] z = new double[NODES];

  /** The gradients of the shape functions, times the root of their Gauss point's volume. */
  private final double[] gradients = new double[3 * SAMPLES];

  private final double[] conduction = new double[NODES * NODES];
  private final double[] source = new double[NODES];

  /** 0 if a node or Gauss point is on the low side along an axis, 1 if on the high. */
  static int side(int node, int axis) {
    return (node >> axis) & 1;
  }

  /** The shape functions, differentiated along an axis if that is one. */
  private static double[] tabulate(int slopeAxis) {
    double[] table = new double[SAMPLES];
    Arrays.fill(table, 1);
    for (int sample = 0; sample < SAMPLES; sample++) {
      for (int axis = Box.X; axis <= Box.Z; axis++) {
        double position = (2 * side(sample / NODES, axis) - 1) / Math.sqrt(3);
        int sign = 2 * side(sample % NODES, axis) - 1;
        table[sample] *= (axis == slopeAxis ? sign : 1 + sign * position) / 2;
      }
    }
    return table;
  }

  void moveNode(int node, double toX, double toY, double toZ) {
    x[node] = toX;
    y[node] = toY;
    z[node] = toZ;
  }

  /** The integrals of the products of two nodes' gradients, row by row. */
  double[] conduction() {
    return conduction;
  }

  /** The integral of each node's shape function. */
  double[] source() {
    return source;
  }

  /** Computes {@link #conduction} and {@link #source} for the nodes as they stand. */
  void integrate() {
    Arrays.fill(source, 0);
    for (int point = 0; point < POINTS; point++) {
      sample(point);
    }
    for (int a = 0; a < NODES; a += 2) {
      for (int b = a; b < NODES; b += 2) {
        multiplyGradients(a, b);
      }
    }
  }

  private void sample(int point) {
    int first = point * NODES;
    // The Jacobian: how x, y and z change along the reference axes u, v and w.
    double xu = 0;
    double yu = 0;
    double zu = 0;
    double xv = 0;
    double yv = 0;
    double zv = 0;
    double xw = 0;
    double yw = 0;
    double zw = 0;
    for (int node = 0; node < NODES; node++) {
      double u = SLOPE_U[first + node];
      double v = SLOPE_V[first + node];
      double w = SLOPE_W[first + node];
      xu += u * x[node];
      yu += u * y[node];
      zu += u * z[node];
      xv += v * x[node];
      yv += v * y[node];
      zv += v * z[node];
      xw += w * x[node];
      yw += w * y[node];
      zw += w * z[node];
    }
    // Its cofactors, which over its determinant are its inverse.
    double ux = yv * zw - zv * yw;
    double uy = zv * xw - xv * zw;
    double uz = xv * yw - yv * xw;
    double vx = yw * zu - zw * yu;
    double vy = zw * xu - xw * zu;
    double vz = xw * yu - yw * xu;
    double wx = yu * zv - zu * yv;
    double wy = zu * xv - xu * zv;
    double wz = xu * yv - yu * xv;
    double volume = xu * ux + yu * uy + zu * uz;
    double scale = 1 / Math.sqrt(volume);
    for (int node = 0; node < NODES; node++) {
      double u = SLOPE_U[first + node] * scale;
      double v = SLOPE_V[first + node] * scale;
      double w = SLOPE_W[first + node] * scale;
      gradients[first + node] = u * ux + v * vx + w * wx;
      gradients[SAMPLES + first + node] = u * uy + v * vy + w * wy;
      gradients[2 * SAMPLES + first + node] = u * uz + v * vz + w * wz;
      source[node] += SHAPE[first + node] * volume;
    }
  }

  /** Fills the 2 x 2 block at (a, b) and its mirror image: four sums share their loads. */
  private void multiplyGradients(int a, int b) {
    double sum00 = 0;
    double sum01 = 0;
    double sum10 = 0;
    double sum11 = 0;
    for (int at = 0; at < 3 * SAMPLES; at += NODES) {
      sum00 += gradients[at + a] * gradients[at + b];
      sum01 += gradients[at + a] * gradients[at + b + 1];
      sum10 += gradients[at + a + 1] * gradients[at + b];
      sum11 += gradients[at + a + 1] * gradients[at + b + 1];
    }
    setPair(a, b, sum00);
    setPair(a, b + 1, sum01);
    setPair(a + 1, b, sum10);
    setPair(a + 1, b + 1, sum11);
  }

  private void setPair(int a, int b, double value) {
    conduction[a * NODES + b] = value;
    conduction[b * NODES + a] = value;
  }
}
