package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A send or receive that is set up once and started any number of times. */
public class Prequest extends Request {
  private final Supplier<Transfer> starter;

  Prequest(Supplier<Transfer> starter) {
    super(null);
    this.starter = starter;
  }

  /** Starts the operation on the buffer as it is now. */
  public void Start() throws MPIException {
    transfer = MPIException.get(starter);
  }

  /** Starts each request, in order. */
  public static void Startall(@Nullable Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      if (request != null) {
        request.Start();
      }
    }
  }
}
