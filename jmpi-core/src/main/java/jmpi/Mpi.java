package jmpi;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.runtime.RanksAsThreads;
import jmpi.internal.runtime.Session;
import org.jspecify.annotations.Nullable;

/**
 * This rank's use of the library. Close it before {@code main} ends.
 *
 * {@snippet :
 * try (Mpi mpi = Mpi.init()) {
 *   Communicator world = mpi.world();
 *   System.out.println("rank " + world.rank() + " of " + world.size());
 * }
 * }
 */
public sealed interface Mpi extends AutoCloseable permits Session {
  /**
   * {@code MPI_Init}: joins the job that {@code jmpirun} started. Without it, this rank is a world
   * of one.
   */
  static Mpi init() {
    return Session.join();
  }

  /**
   * Runs 1 to 4,096 ranks as threads of this JVM, for a unit test or a debugger, and waits for
   * them. If one throws, the others' calls fail, and its exception is thrown here: as it is if
   * unchecked, and otherwise as the cause of an {@link MpiException}. A deadlock is thrown as one
   * too, with each rank's line.
   */
  static void run(int ranks, RankProgram program) {
    run(ranks, Map.of(), program);
  }

  /**
   * As {@link #run(int, RankProgram)}, with settings such as {@code "transport"} or {@code
   * "unexpected.bytes"}, which take precedence over system properties and the environment.
   */
  static void run(int ranks, Map<String, String> settings, RankProgram program) {
    RanksAsThreads.run(ranks, settings, program);
  }

  /**
   * As {@link #run(int, Map, RankProgram)}, and returns each rank's result, in rank order. Java
   * picks this form for any lambda that is an expression, so put braces around a call without a
   * result.
   *
   * {@snippet :
   * List<Integer> sums = Mpi.run(3, Map.of(), world -> world.scan(world.rank(), Op.SUM));
   * }
   */
  static <T extends @Nullable Object> List<T> run(
      int ranks, Map<String, String> settings, RankFunction<T> function) {
    return RanksAsThreads.collect(ranks, settings, function);
  }

  /** {@code MPI_COMM_WORLD}: all ranks that were started together with this one. */
  Communicator world();

  /** {@code MPI_COMM_SELF}: this rank alone. */
  Communicator self();

  /**
   * {@code MPI_Comm_get_parent}: the intercommunicator to the ranks that {@linkplain
   * Communicator#spawn spawned} this world, if any did.
   */
  Optional<Intercommunicator> parent();

  /**
   * {@code MPI_Alloc_mem}: zeroed native memory, which the collector frees. A rank on the same host
   * reads a long message straight out of it, which saves one of the two copies.
   */
  MemorySegment allocate(long bytes);

  /**
   * {@code MPI_Open_port}: opens a port, at which this rank can {@linkplain Communicator#accept
   * accept} as the root.
   */
  Port openPort();

  /**
   * {@code MPI_Publish_name}: lets the job's ranks look a port up by a name of 1 to 80 bytes, which
   * must not be taken.
   */
  void publish(String service, String portName);

  /** {@code MPI_Unpublish_name}: frees a service's name. Returns whether it was published. */
  boolean unpublish(String service);

  /**
   * {@code MPI_Lookup_name}: the name of the port that is published for a service. It does not wait
   * for one.
   */
  Optional<String> lookUp(String service);

  /**
   * {@code MPI_Finalize}: ends this rank's use of the library. Messages already started still
   * arrive, and the process ends once every rank has closed. It finishes the writes of files that
   * are still open, and throws if one failed. It waits for no peer, except on rank 0 of a job that
   * keeps checkpoints.
   */
  @Override
  void close();
}
