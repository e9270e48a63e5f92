package jmpi.internal.reduction;

/** The predefined operators on bytes, and on booleans, which travel as bytes. */
final class ByteKernel extends Kernel<byte[]> {
  private final Predefined operator;

  ByteKernel(Predefined operator) {
    super(byte[].class);
    this.operator = operator;
  }

  @Override
  void combine(byte[] left, byte[] right, byte[] into, int from, int to) {
    switch (operator) {
      case SUM -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (left[i] + right[i]);
        }
      }
      case PRODUCT -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (left[i] * right[i]);
        }
      }
      case MIN -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) Math.min(left[i], right[i]);
        }
      }
      case MAX -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) Math.max(left[i], right[i]);
        }
      }
      case LOGICAL_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (truth(left[i]) & truth(right[i]));
        }
      }
      case LOGICAL_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (truth(left[i]) | truth(right[i]));
        }
      }
      case LOGICAL_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (truth(left[i]) ^ truth(right[i]));
        }
      }
      case BITWISE_AND -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (left[i] & right[i]);
        }
      }
      case BITWISE_OR -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (left[i] | right[i]);
        }
      }
      case BITWISE_XOR -> {
        for (int i = from; i < to; i++) {
          into[i] = (byte) (left[i] ^ right[i]);
        }
      }
      default -> throw new AssertionError(operator);
    }
  }
}
