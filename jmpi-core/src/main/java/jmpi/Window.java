package jmpi;

import java.lang.foreign.MemorySegment;
import jmpi.internal.observe.ObservedWindow;
import jmpi.internal.window.Accesses;
import jmpi.internal.window.ClosingWindow;
import jmpi.internal.window.Windows;

/**
 * Memory that each rank of a communicator opens to the others, who read and write it with no call
 * on its owner's part, even while the owner computes.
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

  /** Collective: a window over this rank's memory, whose elements are the displacement unit. */
  static Window create(Communicator communicator, Data memory) {
    return create(communicator, memory, Math.max(memory.type().size(), 1));
  }

  /** Collective: a window over this rank's memory, which may be any but a confined arena's. */
  static Window create(Communicator communicator, Data memory, long unitBytes) {
    return Windows.create(communicator, memory, unitBytes);
  }

  /** Collective: a window over new, zeroed {@link #memory}, which lasts until it is closed. */
  static Window allocate(Communicator communicator, long bytes, long unitBytes) {
    return Windows.allocate(communicator, bytes, unitBytes);
  }

  /**
   * Collective, for ranks on one host: like {@link #allocate}, but every rank can also load and
   * store the others' {@link #sharedMemory}. The ranks' parts follow each other without gaps.
   */
  static Window allocateShared(Communicator communicator, long bytes, long unitBytes) {
    return Windows.allocateShared(communicator, bytes, unitBytes);
  }

  /** Collective: a window with no memory until ranks {@link #attach} some. Its unit is the byte. */
  static Window dynamic(Communicator communicator) {
    return Windows.dynamic(communicator);
  }

  /** This rank's part of an allocated or shared window. */
  MemorySegment memory();

  /** Any rank's part of a shared window. */
  MemorySegment sharedMemory(int rank);

  /** Adds memory to a dynamic window. Returns the displacement by which other ranks reach it. */
  long attach(Data memory);

  /** Takes the memory that was attached at this displacement out of the window. */
  void detach(long displacement);

  /** Writes elements to the target, where they lie as their own type says. */
  default void put(Data data, int target, long displacement) {
    put(data, target, displacement, data.type());
  }

  /** Writes elements to the target, where they fill as many of {@code targetType} as it takes. */
  void put(Data data, int target, long displacement, Datatype targetType);

  /** Reads elements from the target, where they lie as their own type says. */
  default void get(Data into, int target, long displacement) {
    get(into, target, displacement, into.type());
  }

  /** Reads as many elements of {@code targetType} from the target as fill {@code into}. */
  void get(Data into, int target, long displacement, Datatype targetType);

  /** Combines elements with the target's, which lie as their own type says. */
  default void accumulate(Data data, int target, long displacement, Op op) {
    accumulate(data, target, displacement, data.type(), op);
  }

  /**
   * Combines elements with the target's, by a predefined operator. Accumulations and swaps are
   * atomic, and those from one rank happen in the order called.
   */
  void accumulate(Data data, int target, long displacement, Datatype targetType, Op op);

  /** Accumulates, and reads what was there before: for one element, MPI's fetch-and-op. */
  default void getAndAccumulate(Data data, Data before, int target, long displacement, Op op) {
    getAndAccumulate(data, before, target, displacement, before.type(), op);
  }

  /** Accumulates, and reads what was there before. {@link Op#NO_OP} ignores {@code data}. */
  void getAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op);

  /** Replaces one primitive if it has the bits of {@code expected}, and reads what was there. */
  void compareAndSwap(Data expected, Data replacement, Data before, int target, long displacement);

  /** A put whose request completes when the data may be reused; it may not have arrived yet. */
  Request startPut(Data data, int target, long displacement, Datatype targetType);

  /** A get whose request completes when the elements are here. */
  Request startGet(Data into, int target, long displacement, Datatype targetType);

  /** An accumulation whose request completes when the data may be reused. */
  Request startAccumulate(Data data, int target, long displacement, Datatype targetType, Op op);

  /** An accumulation whose request completes when the earlier elements are here. */
  Request startGetAndAccumulate(
      Data data, Data before, int target, long displacement, Datatype targetType, Op op);

  /** Collective: finishes all ranks' accesses since the last fence, and allows new ones. */
  void fence();

  /** Lets these ranks access this one, until each has called {@link #complete}. Does not wait. */
  void post(int... origins);

  /** Waits until these ranks have posted for this one, and allows accesses to them. */
  void start(int... targets);

  /** Finishes the accesses since {@link #start}, and tells their targets. */
  void complete();

  /** Waits until every rank named in {@link #post} has completed: MPI's wait. */
  void awaitOrigins();

  /** Whether every rank named in {@link #post} has completed. If so, that epoch is over. */
  boolean testOrigins();

  /** Waits for a lock on one rank's memory, and allows accesses to it. First come, first served. */
  void lock(Lock lock, int target);

  /** Finishes the accesses to a rank, and gives up its lock. */
  void unlock(int target);

  /** Takes a shared lock on every rank, in rank order. Not collective. */
  void lockAll();

  /** Finishes all accesses, and gives up the locks of {@link #lockAll}. */
  void unlockAll();

  /** Finishes the accesses to a locked rank, at both ends. */
  void flush(int target);

  /** Finishes the accesses to all locked ranks, at both ends. */
  void flushAll();

  /** Finishes the accesses to a locked rank at this end only, so that their data may be used. */
  void flushLocal(int target);

  /** Finishes the accesses to all locked ranks at this end only. */
  void flushLocalAll();

  /**
   * Orders this thread's own loads and stores of the window's memory with other ranks' accesses.
   */
  void sync();

  /** Collective: MPI's free. Like {@link #close}, but an epoch that is still open is an error. */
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
