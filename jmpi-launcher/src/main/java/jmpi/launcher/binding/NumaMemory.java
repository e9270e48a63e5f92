package jmpi.launcher.binding;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How much memory a binding to NUMA nodes leaves a process, in MiB. A JVM sizes its heap by the
 * whole host, and the kernel kills it once its own nodes are full.
 */
public final class NumaMemory {
  private static final String NODES = "/sys/devices/system/node/";

  private NumaMemory() {}

  /** What a cpuset, or numactl --membind, leaves this process; else {@link Long#MAX_VALUE}. */
  public static long inheritedMebibytes() {
    return inherited(SystemFiles.LOCAL);
  }

  static long inherited(SystemFiles files) {
    BitSet all = IdList.parse(files.read(NODES + "has_memory").orElse(""));
    if (all.cardinality() < 2) {
      return Long.MAX_VALUE;
    }
    BitSet nodes = IdList.parse(files.status("Mems_allowed_list").orElse(""));
    Matcher policy =
        Pattern.compile("\\w+ bind[^ :]*:([0-9,-]+)")
            .matcher(files.read("/proc/self/numa_maps").orElse(""));
    if (policy.lookingAt()) {
      nodes.and(IdList.parse(policy.group(1)));
    }
    return nodes.equals(all) ? Long.MAX_VALUE : part(files, nodes, List.of(nodes));
  }

  /**
   * One rank's part of its nodes, each of which is divided among the ranks that are bound to it.
   *
   * @param nodesOfRanks the nodes of all ranks on the host, this one's too
   */
  static long part(SystemFiles files, BitSet nodes, List<BitSet> nodesOfRanks) {
    long part = 0;
    for (int node : nodes.stream().toArray()) {
      Matcher total =
          Pattern.compile("MemTotal: *([0-9]+) kB")
              .matcher(files.read(NODES + "node" + node + "/meminfo").orElse(""));
      long sharers = nodesOfRanks.stream().filter(other -> other.get(node)).count();
      part += total.find() ? (Long.parseLong(total.group(1)) >> 10) / sharers : 0;
    }
    return part == 0 ? Long.MAX_VALUE : part;
  }
}
