package jmpi.miniapps.train;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandleProxies;
import java.util.function.IntBinaryOperator;

/**
 * Every pass frees its tensors, and the next allocates the same again. glibc would hand that memory
 * back to the system each time, and the page faults that follow take a fifth of a step.
 */
final class NativeHeap {
  private static final int M_TOP_PAD = -2;
  private static final int M_MMAP_THRESHOLD = -3;

  /**
   * A thread's arena grows by heaps of this size, and keeps an empty one if the pad is as large.
   */
  private static final int HEAP_BYTES = 64 << 20;

  private NativeHeap() {}

  /** Does nothing with another C library. */
  static void keepFreedMemory() {
    Linker.nativeLinker().defaultLookup().find("mallopt").ifPresent(NativeHeap::tune);
  }

  @SuppressWarnings("restricted")
  private static void tune(MemorySegment address) {
    FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT);
    IntBinaryOperator mallopt =
        MethodHandleProxies.asInterfaceInstance(
            IntBinaryOperator.class, Linker.nativeLinker().downcallHandle(address, type));
    var _ = mallopt.applyAsInt(M_TOP_PAD, HEAP_BYTES);
    var _ = mallopt.applyAsInt(M_MMAP_THRESHOLD, HEAP_BYTES / 2);
  }
}
