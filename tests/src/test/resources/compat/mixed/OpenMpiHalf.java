import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;

/** The half of a mixed job that was written for Open MPI. */
public class OpenMpiHalf extends Values {
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    OpenMpiHalf half = new OpenMpiHalf();
    half.rank = MPI.COMM_WORLD.getRank();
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
      case "swap" -> world.sendRecv(in, n, t, 1 - rank, 0, out, n, t, 1 - rank, 0);
      case "bcast" -> world.bcast(in, n, t, root);
      case "gather" -> world.gather(in, n, t, out, n, t, root);
      case "scatter" -> world.scatter(in, n, t, out, n, t, root);
      case "allgather" -> world.allGather(in, n, t, out, n, t);
      case "allgatherv" -> world.allGatherv(in, COUNTS[rank], t, out, COUNTS, STARTS, t);
      case "alltoall" -> world.allToAll(in, n, t, out, n, t);
      case "reduce" -> world.reduce(in, out, n, t, op, root);
      case "allreduce" -> world.allReduce(in, out, n, t, op);
      case "scan" -> world.scan(in, out, n, t, op);
      default -> world.reduceScatter(in, out, COUNTS, t, op);
    }
  }
}
