package mpi;

import java.security.ProtectionDomain;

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
      Library.abort(error.getErrorClass(), error.getMessage() + placeInProgram());
    }
    return error;
  }

  /** A program's classes may lie in this package too, so they are told by where they came from. */
  private static String placeInProgram() {
    ProtectionDomain facade = Errhandler.class.getProtectionDomain();
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .filter(frame -> !isOf(facade, frame.getDeclaringClass()))
                    .findFirst()
                    .map(frame -> ", at " + frame)
                    .orElse(""));
  }

  private static boolean isOf(ProtectionDomain facade, Class<?> type) {
    return type.getPackageName().equals("mpi") && type.getProtectionDomain().equals(facade);
  }
}
