package jmpi;

import jmpi.internal.comm.Duplication;

/** A value that an operation under way will give. */
public sealed interface Pending<T> permits Duplication {
  /** The operation, to test or to await with others. */
  Request request();

  /** Waits for the operation and gives its value. */
  T await();
}
