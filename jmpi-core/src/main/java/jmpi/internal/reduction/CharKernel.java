package jmpi.internal.reduction;

/** The predefined operators on chars. */
final class CharKernel extends Kernel<char[]> {
  private final Predefined operator;

  CharKernel(Predefined operator) {
    super(char[].class);
    this.operator = operator;
  }

  @Override
  void combine(char[] left, char[] right, char[] into, int from, int to) {
    switch (operator) {
      case SUM -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (left[i] + right[i]);
        }
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (left[i] * right[i]);
        }
      }
      case MIN -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) Math.min(left[i], right[i]);
        }
      }
      case MAX -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) Math.max(left[i], right[i]);
        }
      }
      case LOGICAL_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (truth(left[i]) & truth(right[i]));
        }
      }
      case LOGICAL_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (truth(left[i]) | truth(right[i]));
        }
      }
      case LOGICAL_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (truth(left[i]) ^ truth(right[i]));
        }
      }
      case BITWISE_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (left[i] & right[i]);
        }
      }
      case BITWISE_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (left[i] | right[i]);
        }
      }
      case BITWISE_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (char) (left[i] ^ right[i]);
        }
      }
      default -> throw new AssertionError(operator);
    }
  }
}
