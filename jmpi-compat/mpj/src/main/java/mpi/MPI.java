package mpi;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starting and ending, and the constants, which have MPJ Express's values. */
public class MPI {
  public static final int UNDEFINED = -1;
  public static final int ANY_SOURCE = -2;
  public static final int ANY_TAG = -2;
  public static final int PROC_NULL = -3;
  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;
  public static final int GRAPH = 1;
  public static final int CART = 2;
  public static final int THREAD_SINGLE = 1;
  public static final int THREAD_FUNNELED = 2;
  public static final int THREAD_SERIALIZED = 3;
  public static final int THREAD_MULTIPLE = 4;
  public static final int BSEND_OVERHEAD = 0;
  public static final int SEND_OVERHEAD = 0;
  public static final int RECV_OVERHEAD = 0;
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  // Keys of attributes. MPJ Express leaves all three at 0, so that it can keep only one.
  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;

  public static final Datatype BYTE = Datatype.single(Base.BYTE);
  public static final Datatype CHAR = Datatype.single(Base.CHAR);
  public static final Datatype SHORT = Datatype.single(Base.SHORT);
  public static final Datatype BOOLEAN = Datatype.single(Base.BOOLEAN);
  public static final Datatype INT = Datatype.single(Base.INT);
  public static final Datatype LONG = Datatype.single(Base.LONG);
  public static final Datatype FLOAT = Datatype.single(Base.FLOAT);
  public static final Datatype DOUBLE = Datatype.single(Base.DOUBLE);
  public static final Datatype PACKED = Datatype.single(Base.PACKED);
  public static final Datatype OBJECT = Datatype.single(Base.OBJECT);
  public static final Datatype SHORT2 = Datatype.pair(Base.SHORT);
  public static final Datatype INT2 = Datatype.pair(Base.INT);
  public static final Datatype LONG2 = Datatype.pair(Base.LONG);
  public static final Datatype FLOAT2 = Datatype.pair(Base.FLOAT);
  public static final Datatype DOUBLE2 = Datatype.pair(Base.DOUBLE);
  public static final Datatype NULL = Datatype.marker(Bounds.NONE);
  public static final Datatype LB = Datatype.marker(new Bounds(0, 0, true, false));
  public static final Datatype UB = Datatype.marker(new Bounds(0, 0, false, true));

  public static final Op MAX = new Op(jmpi.Op.MAX);
  public static final Op MIN = new Op(jmpi.Op.MIN);
  public static final Op SUM = new Op(jmpi.Op.SUM);
  public static final Op PROD = new Op(jmpi.Op.PRODUCT);
  public static final Op LAND = new Op(jmpi.Op.LOGICAL_AND);
  public static final Op BAND = new Op(jmpi.Op.BITWISE_AND);
  public static final Op LOR = new Op(jmpi.Op.LOGICAL_OR);
  public static final Op BOR = new Op(jmpi.Op.BITWISE_OR);
  public static final Op LXOR = new Op(jmpi.Op.LOGICAL_XOR);
  public static final Op BXOR = new Op(jmpi.Op.BITWISE_XOR);
  public static final Op MAXLOC = new Op(jmpi.Op.MAX_LOCATION);
  public static final Op MINLOC = new Op(jmpi.Op.MIN_LOCATION);

  public static final Intracomm COMM_WORLD = new Intracomm();
  public static final Comm COMM_SELF = new Intracomm();
  public static final Comm COMM_NULL = new Intracomm();
  public static final Group GROUP_EMPTY = new Group(jmpi.Group.empty());
  public static final Group GROUP_NULL = new Group(jmpi.Group.empty());
  public static final Request REQUEST_NULL = new Request(null);
  public static final Status EMPTY_STATUS = Status.empty();
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler();
  public static final Errhandler ERRORS_RETURN = new Errhandler();

  /** The rank, the job's size and a device's name, which jmpirun puts before a program's own. */
  private static final int LEADING_ARGUMENTS = 3;

  /** Those for which MPJ Express finds the other ranks in a file. */
  private static final List<String> CLUSTER_DEVICES = List.of("niodev", "hybdev", "mxdev");

  private static volatile @Nullable Library library;

  /** The thread that called {@link #Init}, until {@link #Finalize}. */
  private static volatile @Nullable Thread mainThread;

  private static volatile Errhandler handler = ERRORS_RETURN;

  /** For programs that extend this class to name its constants. */
  public MPI() {}

  /** Joins the job, and gives the arguments without the three that the launcher put first. */
  public static synchronized String[] Init(String[] args) throws MPIException {
    String device =
        args.length >= LEADING_ARGUMENTS && isNumber(args[0]) ? String.valueOf(args[2]) : "";
    if (CLUSTER_DEVICES.contains(device) && System.getenv("JMPI_RANK") == null) {
      throw new MPIException(
          "ranks that are started by hand for "
              + device
              + " would each be alone; run: mpjrun -np N -dev "
              + device
              + " CLASS");
    }
    if (library == null) {
      Library started = MPIException.get(Library::start);
      COMM_WORLD.bind(started.mpi().world());
      COMM_SELF.bind(started.mpi().self());
      library = started;
    }
    mainThread = Thread.currentThread();
    boolean leading =
        device.equals("jmpi")
            || (device.equals("native") && args[0].equals("0") && args[1].equals("0"));
    return leading ? Arrays.copyOfRange(args, LEADING_ARGUMENTS, args.length) : args;
  }

  private static boolean isNumber(String word) {
    return word != null && word.matches("[0-9]+");
  }

  /** The same as {@link #Init}: any thread may call at any time. */
  public static String[] initThread(int required, int provided, String[] args) {
    return Init(args);
  }

  /** Waits until all ranks have called it. The rank stays in the job until its program ends. */
  public static synchronized void Finalize() throws MPIException {
    MPIException.run(running().own()::barrier);
    mainThread = null;
  }

  /** Whether {@link #Init} has been called, and {@link #Finalize} has not. */
  public static boolean Initialized() throws MPIException {
    return mainThread != null;
  }

  /** Whether this is the thread that called {@link #Init}. */
  public static boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  /** Always {@link #THREAD_MULTIPLE}. */
  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  /** The name of this rank's host. */
  public static String Get_processor_name() throws MPIException {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return running().mpi().self().hostName(0);
    }
  }

  /** Seconds since a fixed time in this rank's past. */
  public static double Wtime() throws MPIException {
    return System.nanoTime() * 1e-9;
  }

  /** The unit of {@link #Wtime}. */
  public static double Wtick() throws MPIException {
    return 1e-9;
  }

  /** Does nothing: buffered sends need no buffer. */
  public static void Buffer_attach(ByteBuffer buffer) throws MPIException {}

  /** Does nothing: buffered sends need no buffer. */
  public static void Buffer_attach(byte[] buffer) throws MPIException {}

  /** Does nothing: buffered sends need no buffer. */
  public static void Buffer_detach() throws MPIException {}

  /** Only remembers the handler: errors are always thrown. */
  public static void Errorhandler_set(Errhandler errhandler) throws MPIException {
    handler = errhandler;
  }

  /** The handler that was set. */
  public static Errhandler Errorhandler_get() throws MPIException {
    return handler;
  }

  static ObjectEnvelopes envelopes() {
    return running().envelopes();
  }

  static void abort(int status) {
    // MPJ Express's Abort does nothing, and some programs count on going on after it.
    if (!Boolean.getBoolean("jmpi.abort.ignored")) {
      running().mpi().world().abort(status, "the program called Abort");
    }
  }

  private static Library running() {
    Library running = library;
    if (running == null) {
      throw new MPIException("MPI.Init has not been called");
    }
    return running;
  }
}
