package jmpi.internal.reduction;

/** The predefined operators on ints. */
final class IntKernel extends Kernel<int[]> {
  private final Predefined operator;

  IntKernel(Predefined operator) {
    super(int[].class);
    this.operator = operator;
  }

  @Override
  void combine(int[] left, int[] right, int[] into, int from, int to) {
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
      case LOGICAL_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = truth(left[i]) & truth(right[i]);
        }
      }
      case LOGICAL_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = truth(left[i]) | truth(right[i]);
        }
      }
      case LOGICAL_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = truth(left[i]) ^ truth(right[i]);
        }
      }
      case BITWISE_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = left[i] & right[i];
        }
      }
      case BITWISE_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = left[i] | right[i];
        }
      }
      case BITWISE_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = left[i] ^ right[i];
        }
      }
      default -> throw new AssertionError(operator);
    }
  }
}
