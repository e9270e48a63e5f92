package mpi;

import jmpi.Communicator;
import jmpi.Mpi;

/**
 * This rank's use of jmpi. It lasts from the first {@code MPI.Init} to the end of the program,
 * since MPJ Express lets threads communicate after {@code MPI.Finalize}, and {@code Init} follow
 * it.
 *
 * @param own the job's ranks, for messages that no receive of the program's may take
 */
record Library(Mpi mpi, Communicator own, ObjectEnvelopes envelopes) {
  static Library start() {
    System.setProperty("jmpi.close.at.exit", "true");
    Mpi mpi = Mpi.init();
    Communicator own = mpi.world().duplicate();
    return new Library(mpi, own, new ObjectEnvelopes(own));
  }
}
