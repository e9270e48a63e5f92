package mpi;

import jmpi.MpiException;

/** An object with an error handler: a communicator, a window or a file. */
abstract class Guarded {
  private final int classWhenClosed;
  Errhandler handler;

  Guarded(Errhandler handler, int classWhenClosed) {
    this.handler = handler;
    this.classWhenClosed = classWhenClosed;
  }

  /** Sets whether this object's errors end the job or are thrown. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    handler = errhandler;
  }

  /** This object's error handler. */
  public Errhandler getErrhandler() throws MPIException {
    return handler;
  }

  /** Ends the job if this object's errors are fatal, and otherwise returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    var _ = handler.handle(new MPIException(errorCode, "the program raised error " + errorCode));
  }

  /** Hands the library's error to the handler, and gives what to throw if that returns. */
  final MPIException failed(MpiException error) {
    return handler.handle(new MPIException(error, classWhenClosed));
  }

  final <T> T get(Call<T> call) throws MPIException {
    try {
      return call.get();
    } catch (MpiException e) {
      throw failed(e);
    } catch (MPIException e) {
      throw handler.handle(e);
    }
  }

  final void run(Call.Action action) throws MPIException {
    var _ =
        get(
            () -> {
              action.run();
              return action;
            });
  }

  /** Starts a nonblocking call. */
  final Request start(Call<jmpi.Request> call) throws MPIException {
    return new Request(get(call), this);
  }
}
