import java.nio.IntBuffer;
import mpi.*;

public class OpenMpiMistakes {
  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    IntBuffer one = MPI.newIntBuffer(1);
    if (world.getRank() == 0) {
      world.iSend(one, 1, MPI.INT, 1, 0).free();
      world.send(new int[2], 2, MPI.INT, 1, 1); // ints
    } else {
      world.recv(one, 1, MPI.INT, 0, 0);
      world.setErrhandler(MPI.ERRORS_RETURN);
      try {
        world.recv(new float[2], 2, MPI.FLOAT, 0, 1); // floats
      } catch (MPIException e) {
        System.out.println(e.getMessage());
      }
      if (arguments[0].equals("hang")) {
        world.recv(one, 1, MPI.INT, 0, 2); // one too many
      }
    }
    MPI.Finalize(); // finalize
  }
}
