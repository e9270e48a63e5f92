package jmpi;

/** When a send is complete. */
public enum SendMode {
  /**
   * {@code MPI_Send}: when its data may be reused, which may or may not be before the receive
   * starts.
   */
  STANDARD,
  /** {@code MPI_Ssend}: only once the receive has started. */
  SYNCHRONOUS,
  /** {@code MPI_Bsend}: at once: the library keeps a copy, and needs no buffer attached. */
  BUFFERED,
  /** {@code MPI_Rsend}: as a standard send; the caller knows that the receive has started. */
  READY
}
