package jmpi.launcher.agent;

import java.util.ArrayList;
import java.util.List;
import jmpi.launcher.protocol.HostMemory;

/**
 * One JVM's share of a host. Left alone, each JVM would size itself as if it had the whole host.
 *
 * @param ranks the ranks in this JVM
 * @param ranksOnHost the ranks in all of the job's JVMs on the host
 * @param cores the cores of the host or container
 */
record JvmShare(int ranks, int ranksOnHost, int cores) {
  /** The rest is for the JVMs' own memory, shared memory and the system. */
  private static final long HEAPS_PERCENT = 75;

  private static final long MIN_HEAPS_PERCENT = 25;
  private static final long AGENT_MIB = 96;
  private static final long JVM_MIB = 64;
  private static final int MAX_SERIAL_CORES = 2;

  /**
   * Each page of the young generation costs a fault at its first use, which outweighs the short
   * messages whose requests fill it. It still grows with the heap.
   */
  private static final long FIRST_YOUNG_MIB = 32;

  /** Left alone, a JVM starts with a 64th of the memory, and a third of that is young. */
  private static final long MEMORY_PER_YOUNG = 192;

  /** The most of the host's memory that its heap takes. */
  double ofMemory() {
    return heapsPercent() / 100.0 * ranks / ranksOnHost;
  }

  /** Whether the host has at least two JVMs for each core. */
  boolean takesTurns() {
    return Math.ceilDiv(ranksOnHost, ranks) >= 2 * cores;
  }

  /** In a small container a quarter of the memory would not do for all that is not heap. */
  private long heapsPercent() {
    long limit = Math.max(1, HostMemory.limitMebibytes());
    long other = AGENT_MIB + JVM_MIB * Math.ceilDiv(ranksOnHost, ranks);
    return Math.clamp(100 * (limit - other) / limit, MIN_HEAPS_PERCENT, HEAPS_PERCENT);
  }

  /** Limits that suit any collector. A percentage heeds a container's limit, and yields to -Xmx. */
  List<String> limits() {
    // Four decimals by hand: BigDecimal and Formatter each add tens of milliseconds to a start.
    long millionths = heapsPercent() * ranks * 10_000 / ranksOnHost;
    String percent =
        millionths / 10_000 + "." + Long.toString(10_000 + millionths % 10_000).substring(1);
    return List.of(
        "-XX:MaxRAMPercentage=" + percent,
        // With little memory the JVM goes by this one, whose default is half.
        "-XX:MinRAMPercentage=" + percent,
        "-XX:ParallelGCThreads=" + ownCores(),
        // A JVM that is killed would leave its counters' file behind.
        "-XX:-UsePerfData");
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
