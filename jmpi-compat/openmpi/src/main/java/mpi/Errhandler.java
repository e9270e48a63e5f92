package mpi;

/** What an error does: end the job, or throw. */
public final class Errhandler {
  static final Errhandler FATAL = new Errhandler(true);

  private final boolean fatal;

  Errhandler(boolean fatal) {
    this.fatal = fatal;
  }

  /** Ends the job if errors are fatal and there is one to end; otherwise gives the error back. */
  MPIException handle(MPIException error) {
    if (fatal && Library.isRunning()) {
      Library.abort(error.getErrorClass(), error.getMessage() + placeInProgram(error));
    }
    return error;
  }

  private static String placeInProgram(MPIException error) {
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!frame.getClassName().startsWith("mpi.")) {
        return ", at " + frame;
      }
    }
    return "";
  }
}
