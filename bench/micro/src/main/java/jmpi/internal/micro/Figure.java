package jmpi.internal.micro;

/** An operation at a size: the bytes of one message, or of one rank's block in a collective. */
record Figure(Operation operation, int bytes) {
  String name() {
    return operation.label() + "_" + bytes;
  }

  /** What one step's time is divided by. */
  int messages() {
    return switch (operation) {
      case COLD, PINGPONG -> 2;
      case STREAM -> Patterns.window(bytes);
      default -> 1;
    };
  }
}
