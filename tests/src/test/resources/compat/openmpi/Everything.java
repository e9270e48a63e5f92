import java.net.InetAddress;
import mpi.MPI;

/** Runs each area's checks on four ranks. The argument is a folder for files. */
public class Everything {
  public static void main(String[] args) throws Exception {
    Check.equal("threads", MPI.InitThread(args, MPI.THREAD_MULTIPLE), MPI.THREAD_MULTIPLE);
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    int rank = MPI.COMM_WORLD.getRank();
    Check.equal("host", MPI.getProcessorName(), InetAddress.getLocalHost().getHostName());
    new Messages().check();
    new Collectives().check();
    new Communicators().check();
    new WindowsAndFiles().check(args[0]);
    MPI.Finalize();
    Check.fails("after the end", MPI.ERR_COMM, MPI.COMM_WORLD::barrier);
    System.out.println("rank " + rank + " checked");
  }
}
