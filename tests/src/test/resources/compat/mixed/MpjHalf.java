import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;

/** The half of a mixed job that was written for MPJ Express. */
public class MpjHalf extends Values {
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    MpjHalf half = new MpjHalf();
    half.rank = MPI.COMM_WORLD.Rank();
    half.check();
    MPI.Finalize();
  }

  @Override
  void call(String name, Object in, Object out, int n, int root) throws MPIException {
    Datatype t =
        new Datatype[] {
              MPI.BYTE, MPI.CHAR, MPI.SHORT, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE, MPI.BOOLEAN
            }
            [type];
    Op op = isBoolean() ? MPI.LOR : MPI.MAX;
    Intracomm world = MPI.COMM_WORLD;
    switch (name) {
      case "swap" -> world.Sendrecv(in, 0, n, t, 1 - rank, 0, out, 0, n, t, 1 - rank, 0);
      case "bcast" -> world.Bcast(in, 0, n, t, root);
      case "gather" -> world.Gather(in, 0, n, t, out, 0, n, t, root);
      case "scatter" -> world.Scatter(in, 0, n, t, out, 0, n, t, root);
      case "allgather" -> world.Allgather(in, 0, n, t, out, 0, n, t);
      case "allgatherv" -> world.Allgatherv(in, 0, COUNTS[rank], t, out, 0, COUNTS, STARTS, t);
      case "alltoall" -> world.Alltoall(in, 0, n, t, out, 0, n, t);
      case "reduce" -> world.Reduce(in, 0, out, 0, n, t, op, root);
      case "allreduce" -> world.Allreduce(in, 0, out, 0, n, t, op);
      case "scan" -> world.Scan(in, 0, out, 0, n, t, op);
      default -> world.Reduce_scatter(in, 0, out, 0, COUNTS, t, op);
    }
  }
}
