package jmpi;

import java.lang.foreign.MemorySegment;
import jmpi.internal.observe.ObservedWindow;
import jmpi.internal.window.Accesses;
import jmpi.internal.window.ClosingWindow;
import jmpi.internal.window.Windows;

/**
 * A window for one-sided communication: memory that each rank of a communicator exposes to the
 * others, who read and write it with no call on its owner's part, even while the owner computes.
 *
 * <p>Every access lies in an epoch: between two {@link #fence}s, between {@link #start} and {@link
 * #complete}, or under a {@link #lock}. It is finished, and its data may be used again, only when
 * the epoch ends or is flushed. A displacement counts the target's units from the start of its
 * memory. The target {@link PointToPoint#NO_RANK} makes an access do nothing.
 */
public sealed interface Window extends AutoCloseable
    permits Accesses, ClosingWindow, ObservedWindow {
  /** Whom a lock keeps out. */
  enum Lock {
    /** Holders of an exclusive lock. */
    SHARED,
    /** Holders of any lock. */
    EXCLUSIVE
  }

  /**
   * {@code MPI_Win_create}, collective: a window over this rank's memory, whose elements are the
   * displacement unit.
   */
  static Window create(Communicator communicator, Data memory) {
    return create(communicator, memory, Math.max(memory.type().size(), 1));
  }

  /**
   * {@code MPI_Win_create}, collective: a window over this rank's memory, which may be any but a
   * confined arena's.
   */
  static Window create(Communicator communicator, Data memory, long unitBytes) {
    return Windows.create(communicator, memory, unitBytes);
  }

  /**
   * {@code MPI_Win_allocate}, collective: a window over new, zeroed {@link #memory}, which lasts
   * until it is closed.
   */
  static Window allocate(Communicator communicator, long bytes, long unitBytes) {
    return Windows.allocate(communicator, bytes, unitBytes);
  }

  /**
   * {@code MPI_Win_allocate_shared}, collective, for ranks on one host: like {@link #allocate}, but
   * every rank can also load and store the others' {@link #sharedMemory}. The ranks' parts follow
   * each other without gaps.
   */
  static Window allocateShared(Communicator communicator, long bytes, long unitBytes) {
    return Windows.allocateShared(communicator, bytes, unitBytes);
  }

  /**
   * {@code MPI_Win_create_dynamic}, collective: a window with no memory until ranks {@link #attach}
   * some. Its unit is the byte.
   */
  static Window dynamic(Communicator communicator) {
    return Windows.dynamic(communicator);
  }

  /** This rank's part of an allocated or shared window. */
  MemorySegment memory();

  /** {@code MPI_Win_shared_query}: any rank's part of a shared window. */
  MemorySegment sharedMemory(int rank);

  /**
   * {@code MPI_Win_attach}: adds memory to a dynamic window. Returns the displacement by which
   * other ranks reach it.
   */
  long attach(Data memory);

  /**
   * {@code MPI_Win_detach}: takes the memory that was attached at this displacement out of the
   * window.
   */
  void detach(long displacement);

  /** {@code MPI_Put}: writes elements to the target, where they lie as their own type says. */
  default void put(Data data, int target, long displacement) {
    put(data, target, displacement, data.type());
  }

  /**
   * {@code MPI_Put}: writes elements to the target, where they fill as many of {@code targetType}
   * as it takes.
   */
  void put(Data data, int target, long displacement, Datatype targetType);

  /** {@code MPI_Get}: reads elements from the target, where they lie as their own type says. */
  default void get(Data into, int target, long displacement) {
    get(into, target, displacement, into.type());
  }

  /**
   * {@code MPI_Get}: reads as many elements of {@code targetType} from the target as fill {@code
   * into}.
   */
  void get(Data into, int target, long displacement, Datatype targetType);

  /**
   * {@code MPI_Accumulate}: combines elements with the target's, which lie as their own type says.
   */
  default void accumulate(Data data, int target, long displacement, Op op) {
    accumulate(data, target, displacement, data.type(), op);
  }

  /**
   * {@code MPI_Accumulate}: combines elements with the target's, by a predefined operator.
   * Accumulations and swaps are atomic, and those from one rank happen in the order called.
   */
  void accumulate(Data data, int target, long displacement, Datatype targetType, Op op);

  /** {@code MPI_Fetch_and_op}: accumulates, and reads what was there before. */
  default void getAndAccumulate(Data data, Data before, int target, long displacement, Op op) {
    getAndAccumulate(data, before, target, displacement, before.type(), op);
  }

  /**
   * {@code MPI_Get_accumulate}: accumulates, and reads what was there before. {@link Op#NO_OP}
   * ignores {@code data}.
   */
  void getAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op);

  /**
   * {@code MPI_Compare_and_swap}: replaces one primitive if it has the bits of {@code expected},
   * and reads what was there.
   */
  void compareAndSwap(Data expected, Data replacement, Data before, int target, long displacement);

  /**
   * {@code MPI_Rput}: a put whose request completes when the data may be reused; it may not have
   * arrived yet.
   */
  Request startPut(Data data, int target, long displacement, Datatype targetType);

  /** {@code MPI_Rget}: a get whose request completes when the elements are here. */
  Request startGet(Data into, int target, long displacement, Datatype targetType);

  /**
   * {@code MPI_Raccumulate}: an accumulation whose request completes when the data may be reused.
   */
  Request startAccumulate(Data data, int target, long displacement, Datatype targetType, Op op);

  /**
   * {@code MPI_Rget_accumulate}: an accumulation whose request completes when the earlier elements
   * are here.
   */
  Request startGetAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op);

  /**
   * {@code MPI_Win_fence}, collective: finishes all ranks' accesses since the last fence, and
   * allows new ones.
   */
  void fence();

  /**
   * {@code MPI_Win_post}: lets these ranks access this one, until each has called {@link
   * #complete}. Does not wait.
   */
  void post(int... origins);

  /**
   * {@code MPI_Win_start}: waits until these ranks have posted for this one, and allows accesses to
   * them.
   */
  void start(int... targets);

  /**
   * {@code MPI_Win_complete}: finishes the accesses since {@link #start}, and tells their targets.
   */
  void complete();

  /** {@code MPI_Win_wait}: waits until every rank named in {@link #post} has completed. */
  void awaitOrigins();

  /**
   * {@code MPI_Win_test}: whether every rank named in {@link #post} has completed. If so, that
   * epoch is over.
   */
  boolean testOrigins();

  /**
   * {@code MPI_Win_lock}: waits for a lock on one rank's memory, and allows accesses to it. First
   * come, first served.
   */
  void lock(Lock lock, int target);

  /** {@code MPI_Win_unlock}: finishes the accesses to a rank, and gives up its lock. */
  void unlock(int target);

  /** {@code MPI_Win_lock_all}: takes a shared lock on every rank, in rank order. Not collective. */
  void lockAll();

  /**
   * {@code MPI_Win_unlock_all}: finishes all accesses, and gives up the locks of {@link #lockAll}.
   */
  void unlockAll();

  /** {@code MPI_Win_flush}: finishes the accesses to a locked rank, at both ends. */
  void flush(int target);

  /** {@code MPI_Win_flush_all}: finishes the accesses to all locked ranks, at both ends. */
  void flushAll();

  /**
   * {@code MPI_Win_flush_local}: finishes the accesses to a locked rank at this end only, so that
   * their data may be used.
   */
  void flushLocal(int target);

  /**
   * {@code MPI_Win_flush_local_all}: finishes the accesses to all locked ranks at this end only.
   */
  void flushLocalAll();

  /**
   * {@code MPI_Win_sync}: orders this thread's own loads and stores of the window's memory with
   * other ranks' accesses.
   */
  void sync();

  /**
   * {@code MPI_Win_free}, collective: like {@link #close}, but an epoch that is still open is an
   * error.
   */
  void closeCollectively();

  /**
   * Collective: gives up any locks, and waits until every rank has closed the window. By then all
   * updates have arrived, and no peer reads or writes this rank's memory any more.
   *
   * <p>It does not wait while an exception leaves a {@code try} with resources or passes through a
   * {@code finally}, so that the exception can end the job. Nor does it wait if the window is
   * closed already, or is known to have lost a member.
   */
  @Override
  void close();
}
