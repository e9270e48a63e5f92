package jmpi.miniapps.minixyce;

import jmpi.Communicator;
import jmpi.Op;

/** Arithmetic on this rank's part of a vector, or on a block of it. */
final class Vectors {
  private Vectors() {}

  static double dot(double[] a, double[] b, int start, int end) {
    // Four sums, because one would make each addition wait for the one before.
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = start;
    for (; i < end - 3; i += 4) {
      sum0 += a[i] * b[i];
      sum1 += a[i + 1] * b[i + 1];
      sum2 += a[i + 2] * b[i + 2];
      sum3 += a[i + 3] * b[i + 3];
    }
    for (; i < end; i++) {
      sum0 += a[i] * b[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  /** Collective: the length of a whole vector. */
  static double norm(Communicator world, double[] mine) {
    return Math.sqrt(world.allReduce(dot(mine, mine, 0, mine.length), Op.SUM));
  }

  static void addMultiple(double[] target, double factor, double[] source, int start, int end) {
    for (int i = start; i < end; i++) {
      target[i] += factor * source[i];
    }
  }

  static void scale(double[] target, double factor) {
    for (int i = 0; i < target.length; i++) {
      target[i] *= factor;
    }
  }

  /** Replaces {@code target} by {@code source - target}. */
  static void subtractFrom(double[] source, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] = source[i] - target[i];
    }
  }
}
