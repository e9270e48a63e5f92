package jmpi.internal.datatype;

/** Is shown the stretches of memory that make up part of a message, in the message's order. */
public interface RunVisitor {
  /** {@code bytes} in a row from an address. */
  void run(long address, long bytes);

  /** {@code count} runs of {@code bytes} each, whose starts are {@code stride} apart. */
  default void runs(long address, long bytes, long stride, long count) {
    for (long i = 0; i < count; i++) {
      run(address + i * stride, bytes);
    }
  }
}
