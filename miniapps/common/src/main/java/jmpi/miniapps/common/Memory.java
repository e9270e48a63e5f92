package jmpi.miniapps.common;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import jmpi.Communicator;
import jmpi.internal.text.CommandException;

/** Whether a problem fits the heap, which ranks that are threads of one process share. */
final class Memory {
  static final String ADVICE =
      "use a smaller problem, more hosts, or a larger heap (jmpirun -J-Xmx<size>)";

  private static final double MIB = 1 << 20;
  private static final double GIB = 1 << 30;

  /** What the JVM, the library and the collector's free regions take of any heap. */
  private static final double RESERVE_BYTES = 16 * MIB;

  private static final double HEADROOM = 1.08;

  /** Tells this process from the others in the job, whatever their hosts and process ids. */
  private static final long PROCESS = System.nanoTime() * 31 + ProcessHandle.current().pid();

  private Memory() {}

  /** Collective: the sum of a figure over the ranks in this process. */
  static double sumOverProcess(Communicator world, double bytes) {
    long[] processes = world.allGather(PROCESS);
    double[] needs = world.allGather(bytes);
    double sum = 0;
    for (int rank = 0; rank < needs.length; rank++) {
      if (processes[rank] == PROCESS) {
        sum += needs[rank];
      }
    }
    return sum;
  }

  static void require(double bytes, String problem) {
    double needed = bytes * HEADROOM + RESERVE_BYTES;
    double heap = (double) Runtime.getRuntime().maxMemory();
    if (needed > heap / 2) {
      heap = largestPool(heap);
    }
    if (needed > heap) {
      throw CommandException.badInput(
          CFormat.format(
              "%s needs %s of memory in this process, whose heap has room for %s; %s",
              problem, describe(needed), describe(heap), ADVICE));
    }
  }

  /**
   * What long-lived arrays can have: with the serial and parallel collectors, only the old
   * generation. Asking takes tens of milliseconds, so small problems do not.
   */
  private static double largestPool(double heap) {
    long largest = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP) {
        largest = Math.max(largest, pool.getUsage().getMax());
      }
    }
    return largest > 0 ? (double) largest : heap;
  }

  private static String describe(double bytes) {
    return bytes < GIB
        ? CFormat.format("%.0f MiB", bytes / MIB)
        : CFormat.format("%.1f GiB", bytes / GIB);
  }
}
