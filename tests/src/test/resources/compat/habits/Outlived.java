import mpi.MPI;

/**
 * Rank 0 waits long for rank 1, whose main is in Finalize, and whose worker sends or never does.
 */
public class Outlived {
  public static void main(String[] args) {
    boolean sends = Boolean.parseBoolean(MPI.Init(args)[0]);
    int[] cell = {6};
    if (MPI.COMM_WORLD.Rank() == 0) {
      try {
        MPI.COMM_WORLD.Recv(cell, 0, 1, MPI.INT, 1, 0);
        System.out.println("got " + cell[0]);
      } catch (mpi.MPIException e) {
        System.out.println(e.getMessage());
      }
    } else if (sends) {
      new Thread(Outlived::sendLate).start();
    }
    MPI.Finalize();
  }

  private static void sendLate() {
    try {
      Thread.sleep(1500);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    MPI.COMM_WORLD.Send(new int[] {8}, 0, 1, MPI.INT, 0, 0);
  }
}
