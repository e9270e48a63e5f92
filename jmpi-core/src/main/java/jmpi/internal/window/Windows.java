package jmpi.internal.window;

import static jmpi.internal.collective.CollectiveCalls.asOneCall;
import static jmpi.internal.collective.CollectiveCalls.scopeOf;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.Window;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import jmpi.internal.window.Layout.Flavor;

/** Makes windows. */
public final class Windows {
  private static final long CACHE_LINE = 64;

  private final Communicator ranks;
  private final long[] sizes;
  private final long[] units;

  /** Collective: tells all ranks of this one's part. */
  private Windows(Communicator communicator, long bytes, long unitBytes) {
    if (bytes < 0 || unitBytes < 1) {
      throw scopeOf(communicator)
          .error(
              Kind.ARGUMENT,
              "a window cannot have " + bytes + " bytes in units of " + unitBytes + " bytes");
    }
    // Unlike a duplicate, this copies none of the user's attributes.
    ranks = communicator.split(0, 0);
    sizes = ranks.allGather(bytes);
    units = ranks.allGather(unitBytes);
  }

  public static Window create(Communicator communicator, Data memory, long unitBytes) {
    return asOneCall(
        communicator,
        "Window.create",
        plain -> over(plain, memory, unitBytes, () -> {}).closedWithTheLibrary());
  }

  /**
   * A window that its maker must close. Rank 0 runs {@code whenAllClosed} as a listener of its
   * engine, so it must not throw or wait.
   */
  public static ClosingWindow createInner(
      Communicator communicator, Data memory, Runnable whenAllClosed) {
    return over(communicator, memory, memory.type().size(), whenAllClosed);
  }

  private static SynchronizedWindow over(
      Communicator communicator, Data memory, long unitBytes, Runnable whenAllClosed) {
    View view = exposable(scopeOf(communicator), memory);
    return new Windows(communicator, view.byteSize(), unitBytes)
        .open(Flavor.CREATED, Map.of(communicator.rank(), view), whenAllClosed, () -> {});
  }

  public static Window allocate(Communicator communicator, long bytes, long unitBytes) {
    return asOneCall(communicator, "Window.allocate", plain -> overNew(plain, bytes, unitBytes));
  }

  public static Window allocateShared(Communicator communicator, long bytes, long unitBytes) {
    return asOneCall(
        communicator, "Window.allocateShared", plain -> overShared(plain, bytes, unitBytes));
  }

  private static Window overNew(Communicator communicator, long bytes, long unitBytes) {
    Windows maker = new Windows(communicator, bytes, unitBytes);
    Arena arena = Arena.ofShared();
    View own = (View) Data.of(arena.allocate(bytes, CACHE_LINE));
    Map<Integer, View> nearby = Map.of(communicator.rank(), own);
    return maker.open(Flavor.ALLOCATED, nearby, () -> {}, () -> free(arena)).closedWithTheLibrary();
  }

  private static Window overShared(Communicator communicator, long bytes, long unitBytes) {
    Windows maker = new Windows(communicator, bytes, unitBytes);
    Arena arena = Arena.ofShared();
    long total = Arrays.stream(maker.sizes).reduce(0, Math::addExact);
    MemorySegment whole = SharedMemory.map(maker.ranks, total, arena);
    Map<Integer, View> parts = new HashMap<>();
    long start = 0;
    for (int rank = 0; rank < maker.sizes.length; rank++) {
      parts.put(rank, (View) Data.of(whole.asSlice(start, maker.sizes[rank])));
      start += maker.sizes[rank];
    }
    return maker.open(Flavor.SHARED, parts, () -> {}, () -> free(arena)).closedWithTheLibrary();
  }

  public static Window dynamic(Communicator communicator) {
    return asOneCall(
        communicator,
        "Window.dynamic",
        plain ->
            new Windows(plain, Long.MAX_VALUE, 1)
                .open(Flavor.DYNAMIC, Map.of(), () -> {}, () -> {})
                .closedWithTheLibrary());
  }

  static View exposable(Scope scope, Data memory) {
    View view = (View) memory;
    scope.checkMemory(view, true, "a window");
    if (view.isConfined()) {
      throw scope.error(
          Kind.BUFFER, "a window cannot use a confined arena, since other threads serve it");
    }
    return view;
  }

  private SynchronizedWindow open(
      Flavor flavor, Map<Integer, View> nearby, Runnable whenAllClosed, Runnable release) {
    Layout layout = new Layout(flavor, sizes, units, nearby);
    return new SynchronizedWindow(ranks, scopeOf(ranks), layout, whenAllClosed, release);
  }

  private static void free(Arena arena) {
    try {
      arena.close();
    } catch (IllegalStateException e) {
      // The user still has it in a system call. Losing the memory is better than losing the rank.
    }
  }
}
