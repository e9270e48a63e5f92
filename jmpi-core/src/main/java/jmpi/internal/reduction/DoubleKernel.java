package jmpi.internal.reduction;

/** The predefined operators on doubles. */
final class DoubleKernel extends Kernel<double[]> {
  private final Predefined operator;

  DoubleKernel(Predefined operator) {
    super(double[].class);
    this.operator = operator;
  }

  @Override
  void combine(double[] left, double[] right, double[] into, int from, int to) {
    switch (operator) {
      case SUM -> {
        for (int i = from; i < to; i++) {
          into[i] = left[i] + right[i];
        }
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) {
          into[i] = left[i] * right[i];
        }
      }
      case MIN -> {
        for (int i = from; i < to; i++) {
          into[i] = Math.min(left[i], right[i]);
        }
      }
      case MAX -> {
        for (int i = from; i < to; i++) {
          into[i] = Math.max(left[i], right[i]);
        }
      }
      default -> throw new AssertionError(operator);
    }
  }
}
