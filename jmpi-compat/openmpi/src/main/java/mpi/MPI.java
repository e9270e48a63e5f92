package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Starting and ending, buffers, and the constants, which have Open MPI's values. */
public final class MPI {
  // Ranks, tags and results
  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;
  public static final int PROC_NULL = -2;
  public static final int ROOT = -4;
  public static final int UNDEFINED = -32766;
  public static final int IDENT = 0;
  public static final int CONGRUENT = 1;
  public static final int SIMILAR = 2;
  public static final int UNEQUAL = 3;
  public static final int CART = 1;
  public static final int GRAPH = 2;
  public static final int DIST_GRAPH = 3;

  // The library
  public static final int VERSION = 3;
  public static final int SUBVERSION = 1;
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;
  public static final int BSEND_OVERHEAD = 128;
  public static final int MAX_OBJECT_NAME = 64;
  public static final int MAX_PORT_NAME = 1024;
  public static final int MAX_DATAREP_STRING = 128;
  public static final int MAX_INFO_KEY = 36;
  public static final int MAX_INFO_VAL = 256;

  // Keys of attributes
  public static final int KEYVAL_INVALID = -1;
  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;
  public static final int WTIME_IS_GLOBAL = 3;
  public static final int APPNUM = 4;
  public static final int LASTUSEDCODE = 5;
  public static final int UNIVERSE_SIZE = 6;
  public static final int WIN_BASE = 7;
  public static final int WIN_SIZE = 8;
  public static final int WIN_DISP_UNIT = 9;

  // Arrays
  public static final int ORDER_C = 0;
  public static final int ORDER_FORTRAN = 1;
  public static final int DISTRIBUTE_BLOCK = 0;
  public static final int DISTRIBUTE_CYCLIC = 1;
  public static final int DISTRIBUTE_NONE = 2;
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  // Files
  public static final int MODE_CREATE = 1;
  public static final int MODE_RDONLY = 2;
  public static final int MODE_WRONLY = 4;
  public static final int MODE_RDWR = 8;
  public static final int MODE_DELETE_ON_CLOSE = 16;
  public static final int MODE_UNIQUE_OPEN = 32;
  public static final int MODE_EXCL = 64;
  public static final int MODE_APPEND = 128;
  public static final int MODE_SEQUENTIAL = 256;
  public static final int DISPLACEMENT_CURRENT = -54278278;
  public static final int SEEK_SET = 600;
  public static final int SEEK_CUR = 602;
  public static final int SEEK_END = 604;

  // Windows
  public static final int MODE_NOCHECK = 1;
  public static final int MODE_NOPRECEDE = 2;
  public static final int MODE_NOPUT = 4;
  public static final int MODE_NOSTORE = 8;
  public static final int MODE_NOSUCCEED = 16;
  public static final int LOCK_EXCLUSIVE = 1;
  public static final int LOCK_SHARED = 2;

  // Error classes
  public static final int SUCCESS = 0;
  public static final int ERR_BUFFER = 1;
  public static final int ERR_COUNT = 2;
  public static final int ERR_TYPE = 3;
  public static final int ERR_TAG = 4;
  public static final int ERR_COMM = 5;
  public static final int ERR_RANK = 6;
  public static final int ERR_REQUEST = 7;
  public static final int ERR_ROOT = 8;
  public static final int ERR_GROUP = 9;
  public static final int ERR_OP = 10;
  public static final int ERR_TOPOLOGY = 11;
  public static final int ERR_DIMS = 12;
  public static final int ERR_ARG = 13;
  public static final int ERR_UNKNOWN = 14;
  public static final int ERR_TRUNCATE = 15;
  public static final int ERR_OTHER = 16;
  public static final int ERR_INTERN = 17;
  public static final int ERR_IN_STATUS = 18;
  public static final int ERR_PENDING = 19;
  public static final int ERR_ACCESS = 20;
  public static final int ERR_AMODE = 21;
  public static final int ERR_ASSERT = 22;
  public static final int ERR_BAD_FILE = 23;
  public static final int ERR_BASE = 24;
  public static final int ERR_CONVERSION = 25;
  public static final int ERR_DISP = 26;
  public static final int ERR_DUP_DATAREP = 27;
  public static final int ERR_FILE_EXISTS = 28;
  public static final int ERR_FILE_IN_USE = 29;
  public static final int ERR_FILE = 30;
  public static final int ERR_INFO_KEY = 31;
  public static final int ERR_INFO_NOKEY = 32;
  public static final int ERR_INFO_VALUE = 33;
  public static final int ERR_INFO = 34;
  public static final int ERR_IO = 35;
  public static final int ERR_KEYVAL = 36;
  public static final int ERR_LOCKTYPE = 37;
  public static final int ERR_NAME = 38;
  public static final int ERR_NO_MEM = 39;
  public static final int ERR_NOT_SAME = 40;
  public static final int ERR_NO_SPACE = 41;
  public static final int ERR_NO_SUCH_FILE = 42;
  public static final int ERR_PORT = 43;
  public static final int ERR_QUOTA = 44;
  public static final int ERR_READ_ONLY = 45;
  public static final int ERR_RMA_CONFLICT = 46;
  public static final int ERR_RMA_SYNC = 47;
  public static final int ERR_SERVICE = 48;
  public static final int ERR_SIZE = 49;
  public static final int ERR_SPAWN = 50;
  public static final int ERR_UNSUPPORTED_DATAREP = 51;
  public static final int ERR_UNSUPPORTED_OPERATION = 52;
  public static final int ERR_WIN = 53;
  public static final int ERR_PROC_ABORTED = 74;
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = -2;

  public static final Datatype BYTE = Datatype.predefined("BYTE", jmpi.Datatype.BYTE);
  public static final Datatype CHAR = Datatype.predefined("CHAR", jmpi.Datatype.CHAR);
  public static final Datatype SHORT = Datatype.predefined("SHORT", jmpi.Datatype.SHORT);
  public static final Datatype BOOLEAN = Datatype.predefined("BOOLEAN", jmpi.Datatype.BOOLEAN);
  public static final Datatype INT = Datatype.predefined("INT", jmpi.Datatype.INT);
  public static final Datatype LONG = Datatype.predefined("LONG", jmpi.Datatype.LONG);
  public static final Datatype FLOAT = Datatype.predefined("FLOAT", jmpi.Datatype.FLOAT);
  public static final Datatype DOUBLE = Datatype.predefined("DOUBLE", jmpi.Datatype.DOUBLE);
  public static final Datatype PACKED = Datatype.predefined("PACKED", jmpi.Datatype.BYTE);
  public static final Datatype FLOAT_COMPLEX = Datatype.complex("FLOAT_COMPLEX", FLOAT);
  public static final Datatype DOUBLE_COMPLEX = Datatype.complex("DOUBLE_COMPLEX", DOUBLE);
  public static final Datatype INT2 = Datatype.pair("INT2", INT);
  public static final Datatype SHORT_INT = Datatype.pair("SHORT_INT", SHORT);
  public static final Datatype LONG_INT = Datatype.pair("LONG_INT", LONG);
  public static final Datatype FLOAT_INT = Datatype.pair("FLOAT_INT", FLOAT);
  public static final Datatype DOUBLE_INT = Datatype.pair("DOUBLE_INT", DOUBLE);
  public static final Datatype DATATYPE_NULL = Datatype.none();

  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  public static final Op MAX = new Op(jmpi.Op.MAX);
  public static final Op MIN = new Op(jmpi.Op.MIN);
  public static final Op SUM = new Op(jmpi.Op.SUM);
  public static final Op PROD = new Op(jmpi.Op.PRODUCT);
  public static final Op LAND = new Op(jmpi.Op.LOGICAL_AND);
  public static final Op LOR = new Op(jmpi.Op.LOGICAL_OR);
  public static final Op LXOR = new Op(jmpi.Op.LOGICAL_XOR);
  public static final Op BAND = new Op(jmpi.Op.BITWISE_AND);
  public static final Op BOR = new Op(jmpi.Op.BITWISE_OR);
  public static final Op BXOR = new Op(jmpi.Op.BITWISE_XOR);
  public static final Op MINLOC = new Op(jmpi.Op.MIN_LOCATION);
  public static final Op MAXLOC = new Op(jmpi.Op.MAX_LOCATION);
  public static final Op REPLACE = new Op(jmpi.Op.REPLACE);
  public static final Op NO_OP = new Op(jmpi.Op.NO_OP);

  public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;
  public static final Errhandler ERRORS_ABORT = new Errhandler(true);
  public static final Errhandler ERRORS_RETURN = new Errhandler(false);

  public static final Intracomm COMM_WORLD = new Intracomm();
  public static final Intracomm COMM_SELF = new Intracomm();
  public static final Group GROUP_EMPTY = new Group(jmpi.Group.empty());
  public static final Request REQUEST_NULL = new Request(null, COMM_WORLD);
  public static final Info INFO_ENV = Info.empty();
  public static final Info INFO_NULL = Info.none();

  private static byte @Nullable [] attached;

  /** Of no use, but public in Open MPI. */
  public MPI() {}

  /** Joins the job, and gives the arguments back. */
  public static String[] Init(String[] args) throws MPIException {
    Library.start(THREAD_SINGLE);
    return args;
  }

  /** Joins the job. Every level of thread support is there, so the one required is returned. */
  public static int InitThread(String[] args, int required) throws MPIException {
    Library.start(Math.clamp(required, THREAD_SINGLE, THREAD_MULTIPLE));
    return queryThread();
  }

  /** Waits for all ranks, and leaves the job. */
  public static void Finalize() throws MPIException {
    Library.finish();
  }

  public static boolean isInitialized() throws MPIException {
    return Library.wasStarted();
  }

  public static boolean isFinalized() throws MPIException {
    return Library.wasStarted() && !Library.isRunning();
  }

  /** The level of thread support that was asked for. Any thread may call all the same. */
  public static int queryThread() throws MPIException {
    return Library.running().threadLevel;
  }

  /** Whether this is the thread that joined the job. */
  public static boolean isThreadMain() throws MPIException {
    return Library.running().mainThread.equals(Thread.currentThread());
  }

  /** Seconds since a fixed time in this rank's past. */
  public static double wtime() throws MPIException {
    return (System.nanoTime() - Library.running().startNanos) * 1e-9;
  }

  /** The unit of {@link #wtime}. */
  public static double wtick() throws MPIException {
    return 1e-9;
  }

  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  public static String getLibVersion() {
    return "jmpi, with the Java API of Open MPI 5";
  }

  /** The name of this rank's host. */
  public static String getProcessorName() throws MPIException {
    return Library.running().hostName();
  }

  /** Only remembers the buffer: buffered sends need none. */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    attached = buffer;
  }

  /** The buffer that was attached. */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    byte[] buffer = attached;
    attached = null;
    return buffer;
  }

  /** Does nothing, as in Open MPI. */
  public static void pControl(int level, @Nullable Object argument) {}

  /** A direct buffer in the machine's byte order. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
  }

  /** A direct buffer in the machine's byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
  }

  /** A direct buffer in the machine's byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
  }

  /** A direct buffer in the machine's byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
  }

  /** A direct buffer in the machine's byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
  }

  /** A direct buffer in the machine's byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
  }

  /** A direct buffer in the machine's byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
  }

  /** A buffer's elements from an index to its capacity. */
  public static ByteBuffer slice(ByteBuffer buffer, int offset) {
    return Slices.cut(
        buffer.duplicate().clear().position(offset).slice().order(ByteOrder.nativeOrder()),
        buffer,
        offset);
  }

  /** An array's elements from an index. */
  public static ByteBuffer slice(byte[] array, int offset) {
    return slice(ByteBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static CharBuffer slice(CharBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static CharBuffer slice(char[] array, int offset) {
    return slice(CharBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static ShortBuffer slice(ShortBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static ShortBuffer slice(short[] array, int offset) {
    return slice(ShortBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static IntBuffer slice(IntBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static IntBuffer slice(int[] array, int offset) {
    return slice(IntBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static LongBuffer slice(LongBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static LongBuffer slice(long[] array, int offset) {
    return slice(LongBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static FloatBuffer slice(FloatBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static FloatBuffer slice(float[] array, int offset) {
    return slice(FloatBuffer.wrap(array), offset);
  }

  /** A buffer's elements from an index to its capacity. */
  public static DoubleBuffer slice(DoubleBuffer buffer, int offset) {
    return Slices.cut(buffer.duplicate().clear().position(offset).slice(), buffer, offset);
  }

  /** An array's elements from an index. */
  public static DoubleBuffer slice(double[] array, int offset) {
    return slice(DoubleBuffer.wrap(array), offset);
  }
}
