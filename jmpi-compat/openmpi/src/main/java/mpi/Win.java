package mpi;

import static mpi.CommState.peer;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Window;
import org.jspecify.annotations.Nullable;

/**
 * Memory that ranks open to each other. Sizes and units count the elements of the buffer that is
 * passed with them. Assertions are hints, and are ignored.
 */
public final class Win extends WinAccesses implements Freeable {
  public static final int WIN_NULL = 0;
  public static final int FLAVOR_PRIVATE = 0;
  public static final int FLAVOR_SHARED = 1;

  private final jmpi.Group members;
  private final Attributes attributes = new Attributes();
  private final IdentityHashMap<Object, Long> attached = new IdentityHashMap<>();
  private final Info hints;
  private @Nullable Window window;
  private String name = "";

  /** Collective: a window over the first {@code size} elements of a buffer. */
  public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
    this((Object) base, size, dispUnit, info, comm);
  }

  /** Collective: a window over the first {@code size} elements of an array. */
  public Win(Object base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
    this(comm, info);
    Data whole = comm.get(() -> Memory.whole(base));
    // Programs give every rank one size, though some pass an empty buffer that nobody accesses.
    Data memory = comm.get(() -> whole.slice(0, Math.min(size, whole.count())));
    long unit = dispUnit * memory.type().size();
    window = comm.get(() -> Window.create(comm.intra(), memory, unit));
    describe(base instanceof Buffer nio ? addressOf(nio) : 0, memory.byteSize(), unit);
  }

  /** Collective: a window over new memory. As in Open MPI, the buffer only names the elements. */
  public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor)
      throws MPIException {
    this(comm, info);
    long element = Memory.whole(base).type().size();
    Communicator ranks = comm.get(comm::intra);
    Window allocated =
        comm.get(
            () ->
                flavor == FLAVOR_SHARED
                    ? Window.allocateShared(ranks, size * element, dispUnit * element)
                    : Window.allocate(ranks, size * element, dispUnit * element));
    window = allocated;
    describe(allocated.memory().address(), size * element, dispUnit * element);
  }

  /** Collective: a window with no memory until ranks attach some. */
  public Win(Info info, Comm comm) throws MPIException {
    this(comm, info);
    window = comm.get(() -> Window.dynamic(comm.intra()));
    describe(0, 0, 1);
  }

  private Win(Comm comm, Info info) throws MPIException {
    members = comm.get(comm::members);
    hints = Info.copyOf(info);
  }

  /** Adds the first {@code size} elements of a buffer to a dynamic window. */
  public void attach(Buffer base, int size) throws MPIException {
    attached.put(base, get(() -> window().attach(Memory.whole(base).slice(0, size))));
  }

  /** Takes a buffer out of a dynamic window. */
  public void detach(Buffer base) throws MPIException {
    Long displacement = attached.remove(base);
    if (displacement == null) {
      throw handler.handle(new MPIException(MPI.ERR_BASE, "the buffer is not attached"));
    }
    run(() -> window().detach(displacement));
  }

  public Group getGroup() throws MPIException {
    return new Group(members);
  }

  /** Collective: finishes all accesses since the last fence, and allows new ones. */
  public void fence(int assertion) throws MPIException {
    run(() -> window().fence());
  }

  /** Allows accesses to a group that has posted for this rank. */
  public void start(Group group, int assertion) throws MPIException {
    run(() -> window().start(ranksOf(group)));
  }

  /** Finishes the accesses since {@link #start(Group, int)}. */
  public void complete() throws MPIException {
    run(() -> window().complete());
  }

  /** Lets a group access this rank. */
  public void post(Group group, int assertion) throws MPIException {
    run(() -> window().post(ranksOf(group)));
  }

  /** Waits until the group named in {@link #post} has completed. */
  public void waitFor() throws MPIException {
    run(() -> window().awaitOrigins());
  }

  /** Whether the group named in {@link #post} has completed. */
  public boolean test() throws MPIException {
    return get(() -> window().testOrigins());
  }

  /** Takes {@code MPI.LOCK_SHARED} or {@code MPI.LOCK_EXCLUSIVE} on a rank's memory. */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    run(
        () -> {
          requireLocks();
          switch (lockType) {
            case MPI.LOCK_SHARED -> window().lock(Window.Lock.SHARED, peer(rank));
            case MPI.LOCK_EXCLUSIVE -> window().lock(Window.Lock.EXCLUSIVE, peer(rank));
            default -> throw new MPIException(MPI.ERR_LOCKTYPE, lockType + " is no type of lock");
          }
        });
  }

  public void unlock(int rank) throws MPIException {
    run(() -> window().unlock(peer(rank)));
  }

  /** Takes a shared lock on every rank. */
  public void lockAll(int assertion) throws MPIException {
    run(this::requireLocks);
    run(() -> window().lockAll());
  }

  public void unlockAll() throws MPIException {
    run(() -> window().unlockAll());
  }

  /** Finishes the accesses to a locked rank, at both ends. */
  public void flush(int rank) throws MPIException {
    run(() -> window().flush(peer(rank)));
  }

  public void flushAll() throws MPIException {
    run(() -> window().flushAll());
  }

  /** Finishes the accesses to a locked rank, at this end. */
  public void flushLocal(int rank) throws MPIException {
    run(() -> window().flushLocal(peer(rank)));
  }

  public void flushLocalAll() throws MPIException {
    run(() -> window().flushLocalAll());
  }

  /** Orders this thread's own use of the memory with other ranks' accesses. */
  public void sync() throws MPIException {
    run(() -> window().sync());
  }

  /** Collective: returns once no rank can access the window any more. */
  @Override
  public void free() throws MPIException {
    run(() -> window().closeCollectively());
    window = null;
  }

  /** A new key for attributes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey();
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(keyval);
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(() -> attributes.set(keyval, value));
  }

  /** An attribute's value, or null. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return get(() -> attributes.find(keyval)).orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    run(() -> attributes.delete(keyval));
  }

  public Info getInfo() throws MPIException {
    return Info.copyOf(hints);
  }

  /** Remembers hints. Only {@code no_locks} has an effect. */
  public void setInfo(Info info) throws MPIException {
    hints.update(info);
  }

  public String getName() throws MPIException {
    return name;
  }

  public void setName(String name) throws MPIException {
    this.name = name;
  }

  @Override
  Window window() {
    if (window == null) {
      throw new MpiException(Kind.CLOSED, "the window was freed");
    }
    return window;
  }

  private void describe(long address, long bytes, long unit) {
    attributes.predefine(
        Map.of(
            MPI.WIN_BASE, address,
            MPI.WIN_SIZE, Status.narrow(bytes),
            MPI.WIN_DISP_UNIT, Status.narrow(unit)));
  }

  private static long addressOf(Buffer buffer) {
    return MemorySegment.ofBuffer(buffer.duplicate().clear()).address();
  }

  private void requireLocks() throws MPIException {
    if (Boolean.parseBoolean(hints.get("no_locks"))) {
      throw new MPIException(MPI.ERR_RMA_SYNC, "the window was made with no_locks");
    }
  }

  private int[] ranksOf(Group group) throws MPIException {
    jmpi.Group chosen = group.members();
    return IntStream.range(0, chosen.size()).map(rank -> chosen.translate(rank, members)).toArray();
  }
}
