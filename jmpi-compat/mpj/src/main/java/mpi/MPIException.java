package mpi;

import java.util.function.Supplier;
import jmpi.MpiException;

/** A call that failed. It is unchecked, as in MPJ Express. */
public class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** An error without a message. */
  public MPIException() {}

  /** An error with a message. */
  public MPIException(String message) {
    super(message);
  }

  /** An error with the message of its cause. */
  public MPIException(Throwable cause) {
    super(cause.getMessage(), cause);
  }

  MPIException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Calls the library, and throws its errors as the type that programs catch. */
  static <T> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (MpiException e) {
      throw translated(e);
    }
  }

  /** As {@link #get}, without a result. */
  static void run(Runnable call) {
    try {
      call.run();
    } catch (MpiException e) {
      throw translated(e);
    }
  }

  private static MPIException translated(MpiException error) {
    String message = String.valueOf(error.getMessage());
    boolean mayBeObjects = error.kind() == MpiException.Kind.TYPE && message.contains("boolean");
    return new MPIException(
        mayBeObjects ? message + " (MPI.OBJECT counts as boolean)" : message, error);
  }
}
