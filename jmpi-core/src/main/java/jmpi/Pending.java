package jmpi;

/** A value that an operation under way will give. */
public interface Pending<T> {
  /** The operation, to test or to await with others. */
  Request request();

  /** Waits for the operation and gives its value. */
  T await();
}
