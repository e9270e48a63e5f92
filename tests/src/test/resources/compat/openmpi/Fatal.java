import mpi.MPI;
import mpi.MPIException;

/** Catches an error that is fatal all the same, as errors are by default. */
public class Fatal {
  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    try {
      MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 7, 0);
    } catch (MPIException e) {
      System.out.println("caught");
    }
    MPI.Finalize();
  }
}
