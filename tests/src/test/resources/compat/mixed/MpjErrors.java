import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Rank 0 of a job whose ranks disagree. It prints what each mistake throws. */
public class MpjErrors {
  public static void main(String[] args) {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int[] ints = new int[100_000];
    for (int count : new int[] {2, ints.length}) {
      world.Send(ints, 0, count, MPI.INT, 1, 0);
      world.Issend(ints, 0, count, MPI.INT, 1, 0).Wait();
    }
    report("blocking", () -> world.Recv(ints, 0, 8, MPI.INT, 1, 0));
    report("started", () -> world.Irecv(ints, 0, 8, MPI.INT, 1, 0).Wait());
    report("objects", () -> world.Recv(new Object[8], 0, 8, MPI.OBJECT, 1, 0));
    report("partial", () -> world.Recv(ints, 0, 8, MPI.INT, 1, 0));
    report("operator", () -> world.Allreduce(ints, 0, ints, 0, 1, MPI.INT, MPI.SUM));
    MPI.Finalize();
  }

  private static void report(String what, Runnable call) {
    try {
      call.run();
    } catch (MPIException e) {
      System.out.println(what + ": " + e.getMessage());
    }
  }
}
