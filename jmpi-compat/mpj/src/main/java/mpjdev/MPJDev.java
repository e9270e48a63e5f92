package mpjdev;

import mpi.MPI;
import xdev.Device;

/** Starting and ending, for programs that send buffers rather than arrays. */
public final class MPJDev {
  public static final Comm WORLD = MPI.COMM_WORLD.mpjdevComm;

  private MPJDev() {}

  /** The same as {@link MPI#Init}. */
  public static Device init(String[] args) {
    MPI.Init(args);
    return new Device() {};
  }

  /** The same as {@link MPI#Finalize}. */
  public static void finish() {
    MPI.Finalize();
  }

  /** The bytes that a send needs at the start of a buffer: none. */
  public static int getSendOverhead() {
    return MPI.SEND_OVERHEAD;
  }

  /** The bytes that a receive needs at the start of a buffer: none. */
  public static int getRecvOverhead() {
    return MPI.RECV_OVERHEAD;
  }
}
