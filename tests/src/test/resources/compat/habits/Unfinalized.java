import mpi.MPI;

/** Rank 1 starts a long send and leaves with the status given, or returns from main. */
public class Unfinalized {
  public static void main(String[] args) throws InterruptedException {
    String how = MPI.Init(args)[0];
    long[] cells = new long[200_000];
    if (MPI.COMM_WORLD.Rank() == 1) {
      cells[cells.length - 1] = 5;
      MPI.COMM_WORLD.Isend(cells, 0, cells.length, MPI.LONG, 0, 0);
      if (!how.equals("return")) {
        System.exit(Integer.parseInt(how));
      }
    } else {
      Thread.sleep(200);
      MPI.COMM_WORLD.Recv(cells, 0, cells.length, MPI.LONG, 1, how.equals("3") ? 1 : 0);
      System.out.println("got " + cells[cells.length - 1]);
    }
  }
}
