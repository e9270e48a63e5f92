package jmpi.internal.reduction;

/** The predefined operators on floats. */
final class FloatKernel extends Kernel<float[]> {
  private final Predefined operator;

  FloatKernel(Predefined operator) {
    super(float[].class);
    this.operator = operator;
  }

  @Override
  void combine(float[] left, float[] right, float[] into, int from, int to) {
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
