package mpi;

import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.PersistentRequest;
import org.jspecify.annotations.Nullable;

/** A send or receive that is set up once and started any number of times. */
public final class Prequest extends Request {
  private @Nullable PersistentRequest prepared;

  Prequest(PersistentRequest prepared, Guarded owner) {
    super(null, owner);
    this.prepared = prepared;
  }

  /** Starts the operation on the buffer as it is now. */
  public void start() throws MPIException {
    if (prepared == null) {
      throw owner.failed(new MpiException(Kind.STATE, "the persistent request was freed"));
    }
    try {
      prepared.start();
    } catch (MpiException e) {
      throw owner.failed(e);
    }
    running = prepared;
  }

  /** Starts each request, in order. */
  public static void startAll(Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      request.start();
    }
  }

  @Override
  public void free() throws MPIException {
    super.free();
    prepared = null;
  }

  @Override
  public boolean isNull() {
    return prepared == null;
  }
}
