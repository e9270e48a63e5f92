package jmpi;

import java.util.Map;
import java.util.Optional;
import jmpi.internal.comm.LabelStore;

/** What this rank has attached to a communicator: a name, attributes and hints (MPI's info). */
public sealed interface Labels permits LabelStore {
  /** The name that errors use; empty at first, but for {@code world} and {@code self}. */
  String name();

  /** Sets the name. */
  void setName(String name);

  /** An attribute's value. */
  <T> Optional<T> get(Attribute<T> key);

  /** Sets an attribute, and discards its old value. */
  <T> void set(Attribute<T> key, T value);

  /** Discards an attribute's value, if it has one. */
  void remove(Attribute<?> key);

  /** The hints set so far. The library keeps them for the program, and acts on none. */
  Map<String, String> hints();

  /** Sets a hint. */
  void setHint(String key, String value);
}
