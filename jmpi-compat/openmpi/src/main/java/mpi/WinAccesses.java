package mpi;

import static mpi.CommState.peer;

import java.nio.Buffer;
import jmpi.Data;
import jmpi.Window;

/** {@link Win}'s reads and writes. */
abstract class WinAccesses extends Guarded {
  WinAccesses() {
    super(Errhandler.FATAL, MPI.ERR_WIN);
  }

  abstract Window window();

  /** Writes elements to a rank's memory. */
  public void put(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    run(
        () ->
            window()
                .put(type.view(origin, count), peer(targetRank), targetDisp, targetType.layout()));
  }

  /** As {@code put}, with a request. */
  public Request rPut(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return start(
        () ->
            window()
                .startPut(
                    type.view(origin, count), peer(targetRank), targetDisp, targetType.layout()));
  }

  /** Reads elements from a rank's memory. */
  public void get(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    run(
        () ->
            window()
                .get(
                    fitted(type.view(origin, count), targetCount, targetType),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout()));
  }

  /** As {@code get}, with a request. */
  public Request rGet(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return start(
        () ->
            window()
                .startGet(
                    fitted(type.view(origin, count), targetCount, targetType),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout()));
  }

  /** Combines elements with those in a rank's memory. */
  public void accumulate(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    run(
        () ->
            window()
                .accumulate(
                    type.view(origin, count),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout(),
                    op.on(targetType)));
  }

  /** As {@code accumulate}, with a request. */
  public Request rAccumulate(
      Object origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return start(
        () ->
            window()
                .startAccumulate(
                    type.view(origin, count),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout(),
                    op.on(targetType)));
  }

  /** Accumulates, and reads what was there before. */
  public void getAccumulate(
      Object origin,
      int count,
      Datatype type,
      Object result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    run(
        () ->
            window()
                .getAndAccumulate(
                    operand(origin, count, type, op),
                    fitted(resultType.view(result, resultCount), targetCount, targetType),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout(),
                    op.on(targetType)));
  }

  /** As {@code getAccumulate}, with a request. */
  public Request rGetAccumulate(
      Object origin,
      int count,
      Datatype type,
      Object result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return start(
        () ->
            window()
                .startGetAndAccumulate(
                    operand(origin, count, type, op),
                    fitted(resultType.view(result, resultCount), targetCount, targetType),
                    peer(targetRank),
                    targetDisp,
                    targetType.layout(),
                    op.on(targetType)));
  }

  /** Accumulates one element, and reads what was there before. */
  public void fetchAndOp(
      Object origin, Object result, Datatype type, int targetRank, int targetDisp, Op op)
      throws MPIException {
    getAccumulate(origin, 1, type, result, 1, type, targetRank, targetDisp, 1, type, op);
  }

  /** Replaces one element if it equals the expected one, and reads what was there. */
  public void compareAndSwap(
      Object origin, Object expected, Object result, Datatype type, int targetRank, int targetDisp)
      throws MPIException {
    run(
        () ->
            window()
                .compareAndSwap(
                    type.view(expected, 1),
                    type.view(origin, 1),
                    type.view(result, 1),
                    peer(targetRank),
                    targetDisp));
  }

  // Open MPI's signatures, which compiled programs link to.

  public void put(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    put((Object) origin, count, type, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rPut(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rPut((Object) origin, count, type, targetRank, targetDisp, targetCount, targetType);
  }

  public void get(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    get((Object) origin, count, type, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rGet(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rGet((Object) origin, count, type, targetRank, targetDisp, targetCount, targetType);
  }

  public void accumulate(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    accumulate((Object) origin, count, type, targetRank, targetDisp, targetCount, targetType, op);
  }

  public Request rAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rAccumulate(
        (Object) origin, count, type, targetRank, targetDisp, targetCount, targetType, op);
  }

  public void getAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    getAccumulate(
        (Object) origin,
        count,
        type,
        result,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public Request rGetAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rGetAccumulate(
        (Object) origin,
        count,
        type,
        result,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public void fetchAndOp(
      Buffer origin, Buffer result, Datatype type, int targetRank, int targetDisp, Op op)
      throws MPIException {
    fetchAndOp((Object) origin, result, type, targetRank, targetDisp, op);
  }

  public void compareAndSwap(
      Buffer origin, Buffer expected, Buffer result, Datatype type, int targetRank, int targetDisp)
      throws MPIException {
    compareAndSwap((Object) origin, expected, result, type, targetRank, targetDisp);
  }

  /** As with a receive, the buffer may have room for more than the target gives. */
  private static Data fitted(Data into, int targetCount, Datatype targetType) {
    long bytes = targetCount * targetType.layout().size();
    jmpi.Datatype type = into.type();
    return bytes == into.byteSize() || type.size() == 0 ? into : into.slice(0, bytes / type.size());
  }

  private static Data operand(Object origin, int count, Datatype type, Op op) {
    return op.equals(MPI.NO_OP) ? Data.empty() : type.view(origin, count);
  }
}
