package jmpi.miniapps.minixyce;

/** Takes the solution at each time. */
interface Recorder extends AutoCloseable {
  /** Keeps nothing. */
  Recorder NONE = (_, _, _) -> {};

  /** Collective: {@code x} is this rank's part, and {@code solver} has just found it. */
  void add(double time, double[] x, Newton solver);

  @Override
  default void close() {}
}
