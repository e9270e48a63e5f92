package jmpi;

/** What each rank of {@code Mpi.run} does. */
@FunctionalInterface
public interface RankProgram {
  /** Runs one rank. An exception ends all ranks. */
  void run(Communicator world) throws Exception;
}
