package jmpi;

import java.util.Optional;

/**
 * A key under which a library keeps a value on a communicator, in its {@link Labels}. Keys are
 * compared by identity. Override the methods to follow the communicator's life.
 */
public class Attribute<T> {
  /** A new key, whose values duplicates do not inherit. */
  public Attribute() {}

  /** The value that a duplicate of the communicator gets; by default, none. */
  public Optional<T> copy(T value) {
    return Optional.empty();
  }

  /** Called when a value is replaced or removed, or its communicator closed. */
  public void discard(T value) {}
}
