package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.launcher.protocol.HostMemory;

/**
 * One JVM's share of a host. Left alone, each JVM would size itself as if it had the whole host.
 *
 * @param ranks the ranks in this JVM
 * @param ranksOnHost the ranks in all of the job's JVMs on the host
 * @param cores the cores of the host or container
 * @param boundMebibytes its part of the NUMA nodes that it is bound to, or Long.MAX_VALUE
 */
record JvmShare(int ranks, int ranksOnHost, int cores, long boundMebibytes) {
  private static final int MAX_SERIAL_CORES = 2;

  /**
   * Each page of the young generation costs a fault at its first use, which outweighs the short
   * messages whose requests fill it. It still grows with the heap.
   */
  private static final long FIRST_YOUNG_MIB = 32;

  /** Java 25's default, a 64th of the memory. Later releases start smaller, and collect more. */
  private static final long FIRST_HEAP = HeapBudget.WHOLE / 64;

  /** A third of that is young. */
  private static final long MEMORY_PER_YOUNG = 192;

  /** These would otherwise reserve 1 GiB and 240 MiB. */
  private static final List<String> IN_SMALL_ADDRESS_SPACE =
      List.of("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m");

  /** The most of the host's memory that its heap takes. */
  double ofMemory() {
    return (double) millionths() / HeapBudget.WHOLE;
  }

  private long millionths() {
    return HeapBudget.OF_THIS_HOST.share(ranks, ranksOnHost, boundMebibytes);
  }

  /** Whether the host has at least two JVMs for each core. */
  boolean takesTurns() {
    return Math.ceilDiv(ranksOnHost, ranks) >= 2 * cores;
  }

  /** Limits that suit any collector. A percentage heeds a container's limit, and yields to -Xmx. */
  List<String> limits() {
    long millionths = millionths();
    List<String> limits = new ArrayList<>(List.of("-XX:MaxRAMPercentage=" + percent(millionths)));
    // With little memory the JVM goes by this one, whose default is half.
    limits.add("-XX:MinRAMPercentage=" + percent(millionths));
    // With our young generation, a first heap over two thirds of the greatest prints a warning.
    limits.add("-XX:InitialRAMPercentage=" + percent(Math.min(FIRST_HEAP, millionths / 2)));
    limits.add("-XX:ParallelGCThreads=" + ownCores());
    // A JVM that is killed would leave its counters' file behind.
    limits.add("-XX:-UsePerfData");
    if (HeapBudget.OF_THIS_HOST.limitsAddressSpace()) {
      limits.addAll(IN_SMALL_ADDRESS_SPACE);
    }
    return limits;
  }

  /** Four decimals by hand: BigDecimal and Formatter each add tens of milliseconds to a start. */
  private static String percent(long millionths) {
    return millionths / 10_000 + "." + Long.toString(10_000 + millionths % 10_000).substring(1);
  }

  /** The C library would reserve 64 MiB for each thread that allocates, up to eight a core. */
  static void limitMalloc(Map<String, String> environment) {
    if (HeapBudget.OF_THIS_HOST.limitsAddressSpace()) {
      environment.putIfAbsent("MALLOC_ARENA_MAX", "1");
    }
  }

  /**
   * The limits, and unless the user has chosen a collector, one with no background threads.
   *
   * @param hugePages whether to ask for transparent huge pages, which would cost each of a host's
   *     many JVMs some megabytes, but save a single one most of its page faults
   */
  List<String> options(String usersOptions, boolean hugePages) {
    List<String> options = new ArrayList<>(limits());
    if (hugePages) {
      // The JVM would warn on a system that has them turned off.
      options.addAll(List.of("-XX:+UseTransparentHugePages", "-Xlog:pagesize*=off"));
    }
    if (!choosesCollector(usersOptions)) {
      boolean serial = ownCores() <= MAX_SERIAL_CORES;
      options.add(serial ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC");
      if (serial && !hugePages && !sizesHeap(usersOptions) && hasMemoryToSpare()) {
        options.add("-XX:NewSize=" + FIRST_YOUNG_MIB + "m");
      }
    }
    return options;
  }

  /** Whether the JVM's own young generation would be larger than ours, and ours is a small part. */
  private boolean hasMemoryToSpare() {
    long memory = HostMemory.usableMebibytes();
    return memory > FIRST_YOUNG_MIB * MEMORY_PER_YOUNG && memory * ofMemory() > 8 * FIRST_YOUNG_MIB;
  }

  private static boolean sizesHeap(String options) {
    for (String word :
        List.of("-Xm", "NewSize", "NewRatio", "HeapSize", "RAM", "Flags", "OptionsFile", "@")) {
      if (options.contains(word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean choosesCollector(String options) {
    return List.of("Serial", "Parallel", "G1", "Z", "Shenandoah", "Epsilon").stream()
        .anyMatch(name -> options.contains("-XX:+Use" + name + "GC"));
  }

  private int ownCores() {
    return Math.max(1, cores * ranks / ranksOnHost);
  }
}
