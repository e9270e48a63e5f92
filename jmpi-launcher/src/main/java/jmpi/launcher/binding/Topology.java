package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A host's CPUs, as far as this process is allowed to use them. */
public final class Topology {
  /** The shell command whose output {@link #ofListing} reads. */
  public static final String LISTING_COMMAND =
      "grep -sH _allowed_list /proc/self/status; grep -sH . /sys/devices/system/node/node*/cpulist"
          + " /sys/devices/system/cpu/cpu*/topology/physical_package_id"
          + " /sys/devices/system/cpu/cpu*/topology/thread_siblings_list"
          + " /sys/devices/system/cpu/cpu*/cache/index*/level"
          + " /sys/devices/system/cpu/cpu*/cache/index*/shared_cpu_list";

  private static final String NODES = "/sys/devices/system/node";

  /** A core goes by its lowest CPU, since core ids repeat within some sockets. */
  private record Cpu(int id, int core, int numa, int socket) {}

  private final SystemFiles files;
  private final List<Cpu> cpus = new ArrayList<>();
  private final Map<Level, List<BitSet>> partsOfLevel = new HashMap<>();

  /** Where the system describes nothing, the host is one socket of {@code processors} cores. */
  Topology(SystemFiles files, int processors) {
    this.files = files;
    Map<Integer, Integer> numaOf = new HashMap<>();
    for (String node : files.list(NODES)) {
      if (node.matches("node[0-9]+")) {
        String list = files.read(NODES + "/" + node + "/cpulist").orElse("");
        Integer number = Integer.valueOf(node.substring("node".length()));
        IdList.parse(list).stream().forEach(cpu -> numaOf.put(cpu, number));
      }
    }
    BitSet allowed =
        IdList.parse(files.status("Cpus_allowed_list").orElse("0-" + (processors - 1)));
    boolean described = allowed.stream().anyMatch(id -> files.read(siblingsFile(id)).isPresent());
    for (int id : allowed.stream().toArray()) {
      String siblings = files.read(siblingsFile(id)).orElse(described ? "" : Integer.toString(id));
      if (siblings.isEmpty()) {
        continue; // The allowed set may hold CPUs that are offline or not plugged in.
      }
      int numa = numaOf.getOrDefault(id, 0);
      int socket = files.read(folder(id) + "physical_package_id").map(Integer::valueOf).orElse(0);
      cpus.add(new Cpu(id, IdList.parse(siblings).nextSetBit(0), numa, Math.max(socket, 0)));
    }
    cpus.sort(
        Comparator.comparingInt(Cpu::socket)
            .thenComparingInt(Cpu::numa)
            .thenComparingInt(Cpu::core));
  }

  private Topology(SystemFiles files, List<Cpu> cpus) {
    this.files = files;
    this.cpus.addAll(cpus);
  }

  /** This machine's. */
  public static Topology local() {
    return new Topology(SystemFiles.LOCAL, Runtime.getRuntime().availableProcessors());
  }

  /** Another host's, from what {@link #LISTING_COMMAND} printed there. */
  public static Topology ofListing(List<String> lines, int processors) {
    return new Topology(SystemFiles.listed(lines), processors);
  }

  private static String folder(int cpu) {
    return "/sys/devices/system/cpu/cpu" + cpu + "/topology/";
  }

  private static String siblingsFile(int cpu) {
    return folder(cpu) + "thread_siblings_list";
  }

  /** This host as it would be if only these CPUs were allowed. */
  Topology within(BitSet allowed) {
    return new Topology(files, cpus.stream().filter(cpu -> allowed.get(cpu.id())).toList());
  }

  /** The number of the part that holds a CPU. Where there is no such cache, a like part counts. */
  private int part(Cpu cpu, Level level) {
    return switch (level) {
      case HWTHREAD -> cpu.id();
      case CORE -> cpu.core();
      case L1CACHE -> cache(cpu, "1").orElse(cpu.core());
      case L2CACHE -> cache(cpu, "2").orElse(cpu.core());
      case L3CACHE -> cache(cpu, "3").orElse(cpu.socket());
      case NUMA -> cpu.numa();
      case SOCKET -> cpu.socket();
      case NODE -> 0;
    };
  }

  /** A cache goes by its lowest CPU. Its files are read only for a job that names caches. */
  private Optional<Integer> cache(Cpu cpu, String level) {
    for (int index = 0; ; index++) {
      String folder = "/sys/devices/system/cpu/cpu" + cpu.id() + "/cache/index" + index;
      Optional<String> found = files.read(folder + "/level");
      if (found.isEmpty() || found.get().equals(level)) {
        return files.read(folder + "/shared_cpu_list").map(l -> IdList.parse(l).nextSetBit(0));
      }
    }
  }

  /** How many parts of that kind have an allowed CPU. */
  public int count(Level level) {
    return parts(level).size();
  }

  /** The allowed CPUs of each part of that kind, neighbours next to each other. */
  List<BitSet> parts(Level level) {
    if (!partsOfLevel.containsKey(level)) {
      Map<Integer, BitSet> parts = new LinkedHashMap<>();
      for (Cpu cpu : cpus) {
        parts.computeIfAbsent(part(cpu, level), _ -> new BitSet()).set(cpu.id());
      }
      partsOfLevel.put(level, List.copyOf(parts.values()));
    }
    return partsOfLevel.get(level);
  }

  /** The system's numbers of the parts that hold any of these CPUs. */
  BitSet idsOf(Level level, BitSet some) {
    BitSet ids = new BitSet();
    cpus.stream().filter(cpu -> some.get(cpu.id())).forEach(cpu -> ids.set(part(cpu, level)));
    return ids;
  }

  /** All allowed CPUs of the parts that hold any of these. */
  BitSet widen(Level level, BitSet some) {
    BitSet wide = new BitSet();
    parts(level).stream().filter(some::intersects).forEach(wide::or);
    return wide;
  }
}
