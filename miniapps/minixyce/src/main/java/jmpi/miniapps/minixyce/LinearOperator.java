package jmpi.miniapps.minixyce;

/** A matrix, as far as an iterative solver needs one. */
interface LinearOperator {
  /** Collective. */
  void multiply(double[] x, double[] product);
}
