package mpi;

/** An object that a program frees when it is done with it. */
public interface Freeable {
  /** Makes this a null object. */
  void free() throws MPIException;
}
