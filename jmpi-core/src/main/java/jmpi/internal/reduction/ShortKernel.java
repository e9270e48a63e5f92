package jmpi.internal.reduction;

/** The predefined operators on shorts. */
final class ShortKernel extends Kernel<short[]> {
  private final Predefined operator;

  ShortKernel(Predefined operator) {
    super(short[].class);
    this.operator = operator;
  }

  @Override
  void combine(short[] left, short[] right, short[] into, int from, int to) {
    switch (operator) {
      case SUM -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (left[i] + right[i]);
        }
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (left[i] * right[i]);
        }
      }
      case MIN -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) Math.min(left[i], right[i]);
        }
      }
      case MAX -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) Math.max(left[i], right[i]);
        }
      }
      case LOGICAL_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (truth(left[i]) & truth(right[i]));
        }
      }
      case LOGICAL_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (truth(left[i]) | truth(right[i]));
        }
      }
      case LOGICAL_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (truth(left[i]) ^ truth(right[i]));
        }
      }
      case BITWISE_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (left[i] & right[i]);
        }
      }
      case BITWISE_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (left[i] | right[i]);
        }
      }
      case BITWISE_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (short) (left[i] ^ right[i]);
        }
      }
      default -> throw new AssertionError(operator);
    }
  }
}
