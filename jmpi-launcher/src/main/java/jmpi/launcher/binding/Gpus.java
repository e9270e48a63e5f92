package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A host's NVIDIA GPUs, as far as the job may use them, and the CPUs next to each. */
final class Gpus {
  static final String VISIBLE = "CUDA_VISIBLE_DEVICES";

  private static final String DEVICES = "/sys/bus/pci/devices";

  /** The name is what {@link #VISIBLE} calls it. The CPUs are none where they are not known. */
  private record Gpu(String name, BitSet cpus) {}

  private final List<Gpu> gpus = new ArrayList<>();
  private final Map<List<String>, Integer> ranksServed = new HashMap<>();

  Gpus(SystemFiles files, Map<String, String> environment) {
    List<BitSet> byBus =
        files.list(DEVICES).stream()
            .map(device -> DEVICES + "/" + device + "/")
            .filter(device -> files.read(device + "vendor").orElse("").equals("0x10de"))
            .filter(device -> files.read(device + "class").orElse("").startsWith("0x03"))
            .map(device -> IdList.parse(files.read(device + "local_cpulist").orElse("")))
            .toList();
    String visible = environment.get(VISIBLE);
    List<String> names =
        visible == null
            ? IntStream.range(0, byBus.size()).mapToObj(Integer::toString).toList()
            : items(visible);
    // Slurm may hide other jobs' GPUs and number the rest from 0; it keeps the true numbers here.
    List<String> granted =
        items(
            environment.getOrDefault(
                "SLURM_STEP_GPUS", environment.getOrDefault("SLURM_JOB_GPUS", "")));
    for (int i = 0; i < names.size(); i++) {
      String number = (granted.size() == names.size() ? granted : names).get(i);
      int index = number.matches("[0-9]{1,4}") ? Integer.parseInt(number) : byBus.size();
      gpus.add(new Gpu(names.get(i), index < byBus.size() ? byBus.get(index) : new BitSet()));
    }
  }

  private static List<String> items(String list) {
    return list.isBlank() ? List.of() : List.of(list.strip().split(" *, *", -1));
  }

  /**
   * The GPUs on the next rank's NUMA nodes, or failing that on its sockets, or else all. Ranks with
   * the same GPUs get them in rotated orders, so that their default devices differ.
   */
  List<String> nearest(Topology topology, BitSet cpus) {
    List<String> names = nextTo(topology.widen(Level.NUMA, cpus));
    if (names.isEmpty()) {
      names = nextTo(topology.widen(Level.SOCKET, cpus));
    }
    if (names.isEmpty()) {
      names = gpus.stream().map(Gpu::name).toList();
    }
    List<String> rotated = new ArrayList<>(names);
    Collections.rotate(rotated, 1 - ranksServed.merge(names, 1, Integer::sum));
    return rotated;
  }

  private List<String> nextTo(BitSet cpus) {
    return gpus.stream().filter(gpu -> gpu.cpus().intersects(cpus)).map(Gpu::name).toList();
  }
}
