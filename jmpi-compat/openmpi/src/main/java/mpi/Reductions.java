package mpi;

import java.util.Arrays;
import jmpi.Data;
import jmpi.MpiException;

/** {@link Comm}'s reductions. */
abstract class Reductions extends VaryingCollectives {
  Reductions() {}

  /** Combines all ranks' elements on the root. */
  public void reduce(Object sendbuf, Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    try {
      Data out = isRoot(root) ? type.view(recvbuf, count) : Data.empty();
      collectives().reduce(part(sendbuf, count, type, root), out, op.on(type), peer(root));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code reduce}. */
  public Request iReduce(Object sendbuf, Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(
        () -> {
          Data out = isRoot(root) ? type.view(recvbuf, count) : Data.empty();
          return later().reduce(part(sendbuf, count, type, root), out, op.on(type), peer(root));
        });
  }

  /** Reduces in place on the root. */
  public void reduce(Object buf, int count, Datatype type, Op op, int root) throws MPIException {
    try {
      Data data = type.view(buf, count);
      collectives().reduce(data, isRoot(root) ? data : Data.empty(), op.on(type), root);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code reduce}. */
  public Request iReduce(Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(
        () -> {
          Data data = type.view(buf, count);
          return later().reduce(data, isRoot(root) ? data : Data.empty(), op.on(type), root);
        });
  }

  /** Combines all ranks' elements on every rank. */
  public void allReduce(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      collectives().allReduce(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code allReduce}. */
  public Request iAllReduce(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () -> later().allReduce(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type)));
  }

  /** Reduces in place on every rank. */
  public void allReduce(Object buf, int count, Datatype type, Op op) throws MPIException {
    try {
      collectives().allReduce(type.view(buf, count), op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code allReduce}. */
  public Request iAllReduce(Object buf, int count, Datatype type, Op op) throws MPIException {
    return start(() -> later().allReduce(type.view(buf, count), op.on(type)));
  }

  /** Reduces, and gives each rank its count of the result. */
  public void reduceScatter(Object sendbuf, Object recvbuf, int[] counts, Datatype type, Op op)
      throws MPIException {
    iReduceScatter(sendbuf, recvbuf, counts, type, op).waitFor();
  }

  /** Starts {@code reduceScatter}. */
  public Request iReduceScatter(Object sendbuf, Object recvbuf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(
        () -> {
          long[] wide = Blocks.widen(counts, size());
          Data out = type.view(recvbuf, counts[rank()]);
          return later().reduceScatterVarying(total(sendbuf, wide, type), out, wide, op.on(type));
        });
  }

  /** Reduces and scatters in place: a rank's share replaces the first elements. */
  public void reduceScatter(Object buf, int[] counts, Datatype type, Op op) throws MPIException {
    iReduceScatter(buf, counts, type, op).waitFor();
  }

  /** Starts {@code reduceScatter}. */
  public Request iReduceScatter(Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(
        () -> {
          long[] wide = Blocks.widen(counts, size());
          Data all = total(buf, wide, type);
          return later().reduceScatterVarying(all, all, wide, op.on(type));
        });
  }

  /** Reduces, and gives each rank {@code count} elements of the result. */
  public void reduceScatterBlock(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    iReduceScatterBlock(sendbuf, recvbuf, count, type, op).waitFor();
  }

  /** Starts {@code reduceScatterBlock}. */
  public Request iReduceScatterBlock(
      Object sendbuf, Object recvbuf, int count, Datatype type, Op op) throws MPIException {
    return start(
        () ->
            later()
                .reduceScatter(
                    type.blocks(sendbuf, count, size()), type.view(recvbuf, count), op.on(type)));
  }

  /** Reduces and scatters equal blocks in place. */
  public void reduceScatterBlock(Object buf, int count, Datatype type, Op op) throws MPIException {
    iReduceScatterBlock(buf, count, type, op).waitFor();
  }

  /** Starts {@code reduceScatterBlock}. */
  public Request iReduceScatterBlock(Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () -> {
          Data all = type.blocks(buf, count, size());
          return later().reduceScatter(all, all, op.on(type));
        });
  }

  private static Data total(Object buf, long[] counts, Datatype type) {
    return Memory.whole(buf).as(type.layout(), Arrays.stream(counts).sum());
  }
}
