package mpi;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import jmpi.MpiException;

/** A call that failed. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int errorClass;

  /** A program's own error. */
  public MPIException(String message) {
    this(MPI.SUCCESS, message);
  }

  /** A program's own error, with its cause. */
  public MPIException(Throwable cause) {
    super(cause);
    this.errorClass = MPI.SUCCESS;
  }

  MPIException(int errorClass, String message) {
    super(message);
    this.errorClass = errorClass;
  }

  /** The library's error, where a closed object has the class {@code ofClosed}. */
  MPIException(MpiException cause, int ofClosed) {
    super(cause.getMessage(), cause);
    this.errorClass =
        switch (cause.kind()) {
          case RANK -> MPI.ERR_RANK;
          case TAG -> MPI.ERR_TAG;
          case TRUNCATED -> MPI.ERR_TRUNCATE;
          case BUFFER -> MPI.ERR_BUFFER;
          case TYPE -> MPI.ERR_TYPE;
          case OPERATOR -> MPI.ERR_OP;
          case ARGUMENT -> MPI.ERR_ARG;
          case STATE -> ofClosed == MPI.ERR_WIN ? MPI.ERR_RMA_SYNC : MPI.ERR_OTHER;
          case CLOSED -> ofClosed;
          case PEER_LOST, ABORTED, REVOKED -> MPI.ERR_PROC_ABORTED;
          case IO -> classOfFileError(cause);
        };
  }

  /** The same as the class. */
  public int getErrorCode() {
    return errorClass;
  }

  /** One of the constants {@code MPI.ERR_...}. */
  public int getErrorClass() {
    return errorClass;
  }

  /** Calls the library for an object without an error handler. */
  static <T> T translate(Call<T> call) throws MPIException {
    try {
      return call.get();
    } catch (MpiException e) {
      throw new MPIException(e, MPI.ERR_OTHER);
    }
  }

  private static int classOfFileError(MpiException error) {
    return switch (error.getCause()) {
      case NoSuchFileException _ -> MPI.ERR_NO_SUCH_FILE;
      case FileAlreadyExistsException _ -> MPI.ERR_FILE_EXISTS;
      case AccessDeniedException _ -> MPI.ERR_ACCESS;
      case null, default -> MPI.ERR_IO;
    };
  }
}
