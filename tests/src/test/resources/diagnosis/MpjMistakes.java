import mpi.*;

public class MpjMistakes {
  public static void main(String[] arguments) {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    int other = 1 - world.Rank();
    world.Isend(new String[] {"text"}, 0, 1, MPI.OBJECT, other, 0).Free();
    world.Recv(new String[1], 0, 1, MPI.OBJECT, other, 0);
    world.Send(new int[2], 0, 2, MPI.INT, other, 1); // ints
    try {
      world.Irecv(new float[2], 0, 2, MPI.FLOAT, other, 1).Wait(); // floats
    } catch (MPIException e) {
      System.out.println(e.getMessage());
    }
    MPI.Finalize();
  }
}
