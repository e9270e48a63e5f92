import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Rank 1 of a job whose ranks disagree. With an argument, it leaves its errors fatal. */
public class OpenMpiErrors {
  private interface Call {
    void run() throws MPIException;
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    if (args.length == 0) {
      world.setErrhandler(MPI.ERRORS_RETURN);
    }
    for (int count : new int[] {2, 100_000}) {
      report("array", () -> world.recv(new float[count], count, MPI.FLOAT, 0, 0));
      report(
          "direct",
          () -> world.iRecv(MPI.newByteBuffer(4 * count), count, MPI.FLOAT, 0, 0).waitFor());
    }
    double[] both = new double[1];
    world.sendRecv(both, 1, MPI.DOUBLE, 0, 0, both, 1, MPI.DOUBLE, MPI.PROC_NULL, 0);
    world.iSend(MPI.newByteBuffer(8), 1, MPI.LONG, 0, 0).waitFor();
    world.send(new int[1], 1, MPI.INT, 0, 0);
    world.send(new byte[6], 6, MPI.BYTE, 0, 0);
    report("operator", () -> world.allReduce(new int[1], 1, MPI.INT, MPI.MAX));
    MPI.Finalize();
  }

  private static void report(String what, Call call) {
    try {
      call.run();
    } catch (MPIException e) {
      System.out.println(what + ", class " + e.getErrorClass() + ": " + e.getMessage());
    }
  }
}
