package mpi;

/** A call whose errors go to an error handler. */
@FunctionalInterface
interface Call<T> {
  T get() throws MPIException;

  /** A call without a result. */
  @FunctionalInterface
  interface Action {
    void run() throws MPIException;
  }
}
