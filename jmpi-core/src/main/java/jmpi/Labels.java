package jmpi;

import java.util.Map;
import java.util.Optional;
import jmpi.internal.comm.LabelStore;

/** What this rank has attached to a communicator: a name, attributes and hints (MPI's info). */
public sealed interface Labels permits LabelStore {
  /**
   * {@code MPI_Comm_get_name}: the name that errors use; empty at first, but for {@code world} and
   * {@code self}.
   */
  String name();

  /** {@code MPI_Comm_set_name}: sets the name. */
  void setName(String name);

  /** {@code MPI_Comm_get_attr}: an attribute's value. */
  <T> Optional<T> get(Attribute<T> key);

  /** {@code MPI_Comm_set_attr}: sets an attribute, and discards its old value. */
  <T> void set(Attribute<T> key, T value);

  /** {@code MPI_Comm_delete_attr}: discards an attribute's value, if it has one. */
  void remove(Attribute<?> key);

  /**
   * {@code MPI_Comm_get_info}: the hints set so far. The library keeps them for the program, and
   * acts on none.
   */
  Map<String, String> hints();

  /** {@code MPI_Comm_set_info}: sets a hint. */
  void setHint(String key, String value);
}
