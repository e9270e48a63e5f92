package jmpi;

import java.util.List;
import java.util.function.BinaryOperator;
import jmpi.internal.codec.ObjectCall;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on objects, like mpi4py's lower-case methods. A {@link Codec} turns each object
 * into bytes and back.
 *
 * <p>Every rank gets copies, even of its own objects, so the root's results behave like everybody
 * else's. If a rank cannot encode its objects, or a reduction's function throws, the call throws on
 * all ranks and the communicator stays usable.
 */
public sealed interface ObjectCollectives permits Communicator {
  /** {@code MPI_Bcast}: returns the root's object. The other ranks' objects are ignored. */
  default <T extends @Nullable Object> T broadcast(@Nullable T value, Codec<T> codec, int root) {
    return new ObjectCall<>(this, "broadcast", codec, root).broadcast(value);
  }

  /** {@code MPI_Gather}: returns all ranks' objects on the root, and an empty list elsewhere. */
  default <T extends @Nullable Object> List<T> gather(T value, Codec<T> codec, int root) {
    return new ObjectCall<>(this, "gather", codec, root).gather(value);
  }

  /** {@code MPI_Allgather}: returns all ranks' objects, in rank order. */
  default <T extends @Nullable Object> List<T> allGather(T value, Codec<T> codec) {
    return new ObjectCall<>(this, "allGather", codec, Comm.NO_RANK).allGather(value);
  }

  /**
   * {@code MPI_Scatter}: returns this rank's element of the root's list, which has one for each
   * rank. The other ranks' lists are ignored, and may be empty or null.
   */
  default <T extends @Nullable Object> T scatter(
      @Nullable List<? extends T> values, Codec<T> codec, int root) {
    return new ObjectCall<>(this, "scatter", codec, root).scatter(values);
  }

  /**
   * {@code MPI_Alltoall}: sends each rank its element of the list, and returns the objects
   * received, in rank order.
   */
  default <T extends @Nullable Object> List<T> allToAll(List<? extends T> values, Codec<T> codec) {
    return new ObjectCall<>(this, "allToAll", codec, Comm.NO_RANK).allToAll(values);
  }

  /**
   * {@code MPI_Reduce}: returns all ranks' objects combined on the root, and null elsewhere. The
   * root applies the function from left to right, in rank order. Its operands are copies, so it may
   * change one and return it.
   */
  default <T extends @Nullable Object> @Nullable T reduce(
      T value, Codec<T> codec, BinaryOperator<T> function, int root) {
    return new ObjectCall<>(this, "reduce", codec, root).reduce(value, function);
  }

  /** {@code MPI_Allreduce}: a {@link #reduce} to rank 0, whose result every rank gets. */
  default <T extends @Nullable Object> T allReduce(
      T value, Codec<T> codec, BinaryOperator<T> function) {
    return new ObjectCall<>(this, "allReduce", codec, Comm.NO_RANK).allReduce(value, function);
  }
}
