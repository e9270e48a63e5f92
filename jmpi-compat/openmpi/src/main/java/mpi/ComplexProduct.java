package mpi;

import jmpi.Data;

/** {@code MPI.PROD} for complex numbers, which are a real and an imaginary part in a row. */
final class ComplexProduct {
  private ComplexProduct() {}

  static jmpi.Op of(jmpi.Datatype part) {
    boolean floats = part.equals(jmpi.Datatype.FLOAT);
    return jmpi.Op.of(floats ? ComplexProduct::ofFloats : ComplexProduct::ofDoubles).commutative();
  }

  private static void ofFloats(Data left, Data right) {
    float[] a = new float[(int) (left.byteSize() / Float.BYTES)];
    float[] b = new float[a.length];
    left.copyTo(Data.of(a));
    right.copyTo(Data.of(b));
    for (int i = 0; i < a.length; i += 2) {
      float real = a[i] * b[i] - a[i + 1] * b[i + 1];
      b[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
      b[i] = real;
    }
    Data.of(b).copyTo(right);
  }

  private static void ofDoubles(Data left, Data right) {
    double[] a = new double[(int) (left.byteSize() / Double.BYTES)];
    double[] b = new double[a.length];
    left.copyTo(Data.of(a));
    right.copyTo(Data.of(b));
    for (int i = 0; i < a.length; i += 2) {
      double real = a[i] * b[i] - a[i + 1] * b[i + 1];
      b[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
      b[i] = real;
    }
    Data.of(b).copyTo(right);
  }
}
