package jmpi;

import org.jspecify.annotations.Nullable;

/** What each rank of {@code Mpi.run} does, where it has a result. */
@FunctionalInterface
public interface RankFunction<T extends @Nullable Object> extends RankProgram {
  /** Runs one rank, and returns its result. An exception ends all ranks. */
  T call(Communicator world) throws Exception;

  @Override
  default void run(Communicator world) throws Exception {
    call(world);
  }
}
