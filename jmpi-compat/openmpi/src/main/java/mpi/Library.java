package mpi;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.Port;
import org.jspecify.annotations.Nullable;

/** This rank's use of jmpi, from {@code MPI.Init} to {@code MPI.Finalize}. */
final class Library {
  private static volatile @Nullable Library current;
  private static volatile boolean started;

  final Thread mainThread = Thread.currentThread();
  final long startNanos = System.nanoTime();
  final int threadLevel;
  final Mpi mpi;

  /** The job's ranks, for the barrier at the end. The facade for MPJ Express has the same. */
  private final Communicator own;

  final Intercomm parent = new Intercomm();

  /** The ports that this rank has open, by name. */
  final Map<String, Port> ports = new ConcurrentHashMap<>();

  private Library(int threadLevel) {
    mpi = Mpi.init();
    own = mpi.world().duplicate();
    this.threadLevel = threadLevel;
  }

  static synchronized void start(int threadLevel) throws MPIException {
    if (started) {
      throw new MPIException(MPI.ERR_OTHER, "MPI.Init has been called already");
    }
    Library library = MPIException.translate(() -> new Library(threadLevel));
    MPI.COMM_WORLD.bind(library.mpi.world());
    MPI.COMM_WORLD.setName("MPI_COMM_WORLD");
    MPI.COMM_SELF.bind(library.mpi.self());
    MPI.COMM_SELF.setName("MPI_COMM_SELF");
    if (library.mpi.parent().isPresent()) {
      library.parent.bind(library.mpi.parent().get());
      library.parent.setName("MPI_COMM_PARENT");
    }
    current = library;
    started = true;
    library.describeJob();
  }

  static synchronized void finish() throws MPIException {
    Library library = running();
    MPI.COMM_WORLD.run(library.own::barrier);
    current = null;
    MPI.COMM_WORLD.unbind();
    MPI.COMM_SELF.unbind();
    MPI.COMM_WORLD.run(library.mpi::close);
  }

  static boolean wasStarted() {
    return started;
  }

  static boolean isRunning() {
    return current != null;
  }

  static Library running() throws MPIException {
    Library library = current;
    if (library == null) {
      throw new MPIException(MPI.ERR_OTHER, whyNotRunning());
    }
    return library;
  }

  static String whyNotRunning() {
    return started ? "MPI.Finalize has been called" : "MPI.Init has not been called";
  }

  static void abort(int status, String reason) {
    Library library = current;
    if (library != null) {
      library.mpi.world().abort(status, reason);
    }
  }

  String hostName() {
    Communicator world = mpi.world();
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return world.hostName(world.rank());
    }
  }

  private void describeJob() throws MPIException {
    int size = mpi.world().size();
    MPI.COMM_WORLD.attributes.predefine(
        Map.of(
            MPI.TAG_UB, Integer.MAX_VALUE,
            MPI.HOST, MPI.PROC_NULL,
            MPI.IO, MPI.ANY_SOURCE,
            MPI.WTIME_IS_GLOBAL, false,
            MPI.APPNUM, 0,
            MPI.LASTUSEDCODE, MPI.ERR_LASTCODE,
            MPI.UNIVERSE_SIZE, size));
    MPI.INFO_ENV
        .entries()
        .putAll(
            Map.of(
                "command", mainClass(),
                "maxprocs", Integer.toString(size),
                "ompi_np", Integer.toString(size),
                "ompi_num_apps", "1",
                "ompi_first_rank", "0",
                "host", hostName(),
                "arch", System.getProperty("os.arch"),
                "wdir", System.getProperty("user.dir")));
  }

  /** The outermost class on the stack that is neither the JDK's nor the launcher's. */
  private static String mainClass() {
    String found = "";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getModuleName() == null && !frame.getClassName().startsWith("jmpi.")) {
        found = frame.getClassName();
      }
    }
    return found;
  }
}
