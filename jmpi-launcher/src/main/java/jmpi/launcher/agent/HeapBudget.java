package jmpi.launcher.agent;

import java.util.Map;
import jmpi.launcher.binding.NumaMemory;
import jmpi.launcher.protocol.HostMemory;
import jmpi.launcher.spi.LaunchException;

/**
 * Divides a host's memory among the heaps of a job, so that a full heap is an OutOfMemoryError and
 * not a kill. Sizes are in MiB, and {@link Long#MAX_VALUE} stands for no limit.
 *
 * @param visible what a JVM takes for the host's memory, or 0 where that is not known
 * @param limit the least limit of a cgroup, a scheduler and an inherited binding to NUMA nodes
 * @param beside what the processes that started the agent use of that, such as an SSH server
 * @param addressSpace the limit on the virtual size of a process
 */
record HeapBudget(long visible, long limit, long beside, AddressSpace addressSpace) {
  /** Shares are in millionths, since formatting a fraction adds tens of milliseconds to a start. */
  static final long WHOLE = 1_000_000;

  /** The rest is for the collectors' tables, buffers and the system. */
  private static final long HEAPS_PERCENT = 75;

  private static final long MIN_HEAPS_PERCENT = 25;
  private static final long AGENT_MIB = 96;
  private static final long JVM_MIB = 64;
  private static final long RINGS_OF_RANK_MIB = 3;

  /** What a JVM with {@link JvmShare}'s options for a small address space maps beside its heap. */
  private static final long JVM_ADDRESSES_MIB = 448;

  private static final long QRSH_ADDRESSES_MIB = 40;
  private static final long MIN_HEAP_MIB = 16;

  /** Slurm grants less only where it does not enforce it, since no job of JVMs would survive. */
  private static final long MIN_GRANT_MIB = 128;

  static final HeapBudget OF_THIS_HOST = ofThisHost(System.getenv());

  /** Whose virtual sizes count against a limit on address space. */
  enum Scope {
    PROCESS,
    /** Grid Engine's h_vmem: the job is killed if its processes on a host exceed it together. */
    JOB,
    /** PBS's vmem is for the job and its pvmem for a process, and the two look alike. */
    UNKNOWN
  }

  /** A limit on address space, and the virtual size of the agent and its helpers. */
  record AddressSpace(long limit, long ofAgent, Scope scope) {
    static final AddressSpace UNLIMITED = new AddressSpace(Long.MAX_VALUE, 0, Scope.PROCESS);
  }

  private static HeapBudget ofThisHost(Map<String, String> environment) {
    long limit = Math.min(HostMemory.limitMebibytes(), grantedBySlurm(environment));
    long addresses = HostMemory.addressLimitMebibytes();
    // On the first host of a Grid Engine job, there is one for each other host.
    long qrsh = QRSH_ADDRESSES_MIB * Math.max(0, number(environment, "NHOSTS") - 1);
    return new HeapBudget(
        HostMemory.usableMebibytes(),
        Math.min(limit, NumaMemory.inheritedMebibytes()),
        HostMemory.ancestorsMebibytes(),
        addresses == Long.MAX_VALUE
            ? AddressSpace.UNLIMITED
            : new AddressSpace(
                addresses, HostMemory.virtualMebibytes() + qrsh, scope(environment)));
  }

  private static Scope scope(Map<String, String> environment) {
    if (environment.containsKey("SGE_JOB_SPOOL_DIR")) {
      return Scope.JOB;
    }
    return environment.containsKey("PBS_JOBID") ? Scope.UNKNOWN : Scope.PROCESS;
  }

  /** A site without cgroups polls a job's memory, and only these variables tell the limit. */
  static long grantedBySlurm(Map<String, String> environment) {
    long granted =
        Math.max(
            number(environment, "SLURM_MEM_PER_NODE"),
            number(environment, "SLURM_MEM_PER_CPU") * number(environment, "SLURM_CPUS_ON_NODE"));
    // In a heterogeneous job they describe the first component, whichever this host is in.
    return granted < MIN_GRANT_MIB || environment.containsKey("SLURM_HET_SIZE")
        ? Long.MAX_VALUE
        : granted;
  }

  private static long number(Map<String, String> environment, String name) {
    String value = environment.get(name);
    return value != null && value.matches("[0-9]{1,9}") ? Long.parseLong(value) : 0;
  }

  boolean limitsAddressSpace() {
    return addressSpace.limit != Long.MAX_VALUE;
  }

  /**
   * The heap of a JVM with some of the host's ranks, in millionths of the visible memory.
   *
   * @param bound the JVM's part of the NUMA nodes that it is bound to
   */
  long share(int ranks, int ranksOnHost, long bound) {
    if (visible == 0) {
      return WHOLE * HEAPS_PERCENT / 100 * ranks / ranksOnHost;
    }
    int jvms = Math.ceilDiv(ranksOnHost, ranks);
    long share = WHOLE * heaps(jvms, ranksOnHost) / visible * ranks / ranksOnHost;
    long most = Math.min(bound, addressesForHeap(jvms, ranksOnHost));
    return most < visible ? Math.min(share, WHOLE * HEAPS_PERCENT / 100 * most / visible) : share;
  }

  /** Under a small limit a quarter of the memory would not do for all that is not heap. */
  private long heaps(int jvms, int ranksOnHost) {
    long memory = Math.min(visible, limit);
    long other = beside + AGENT_MIB + JVM_MIB * jvms + RINGS_OF_RANK_MIB * ranksOnHost;
    return Math.clamp(
        limit - other, memory * MIN_HEAPS_PERCENT / 100, memory * HEAPS_PERCENT / 100);
  }

  private long addressesForHeap(int jvms, int ranksOnHost) {
    if (!limitsAddressSpace()) {
      return Long.MAX_VALUE;
    }
    long other = JVM_ADDRESSES_MIB + RINGS_OF_RANK_MIB * ranksOnHost; // Each maps all the rings.
    long shared = (addressSpace.limit - addressSpace.ofAgent) / jvms - other;
    boolean shares =
        switch (addressSpace.scope) {
          case PROCESS -> false;
          case JOB -> true;
          case UNKNOWN -> shared >= MIN_HEAP_MIB;
        };
    long left = shares ? shared : addressSpace.limit - other;
    if (left < MIN_HEAP_MIB) {
      long needed = other + MIN_HEAP_MIB;
      throw LaunchException.failure(
          ("the limit on address space is %d MiB, but the job needs at least %d MiB there; raise"
                  + " ulimit -v, or the scheduler's h_vmem or vmem")
              .formatted(
                  addressSpace.limit, shares ? addressSpace.ofAgent + jvms * needed : needed));
    }
    return left;
  }
}
