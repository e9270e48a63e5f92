package jmpi;

/** This rank's use of the library. Close it before {@code main} ends. */
public interface Mpi extends AutoCloseable {
  /** All ranks of the job. */
  Communicator world();

  /** This rank alone. */
  Communicator self();

  /**
   * Ends this rank's use of the library. It never waits for a peer: messages already started still
   * arrive, and the process ends once every rank has closed.
   */
  @Override
  void close();
}
