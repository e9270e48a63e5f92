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
  static final String ORDER = "CUDA_DEVICE_ORDER";

  private static final String BY_BUS = "PCI_BUS_ID";
  private static final String DRIVER = "/proc/driver/nvidia/gpus";

  private record Device(String model, String uuid, BitSet cpus) {}

  /** The name is what {@link #VISIBLE} calls it. The CPUs are none where they are not known. */
  private record Gpu(String name, BitSet cpus) {}

  private final List<Gpu> gpus = new ArrayList<>();
  private final Map<List<String>, Integer> ranksServed = new HashMap<>();

  /** Whether the numbers count along the PCI bus. By itself CUDA puts the fastest model first. */
  private final boolean byBus;

  Gpus(SystemFiles files, Map<String, String> environment) {
    List<Device> devices = usableDevices(files);
    String visible = environment.get(VISIBLE);
    byBus =
        visible == null
            || BY_BUS.equals(environment.get(ORDER))
            || environment.containsKey("SLURM_STEP_GPUS")
            || environment.containsKey("SLURM_JOB_GPUS")
            || devices.stream().map(Device::model).distinct().count() == 1;
    List<String> names =
        visible == null
            ? IntStream.range(0, devices.size()).mapToObj(Integer::toString).toList()
            : items(visible);
    names.forEach(name -> gpus.add(new Gpu(name, cpusOf(name, devices))));
  }

  /**
   * In the order of the bus. A container or a job's cgroup sees all the host's GPUs in /sys, but
   * CUDA numbers only those whose device file it may open.
   */
  private static List<Device> usableDevices(SystemFiles files) {
    List<Device> devices = new ArrayList<>();
    for (String address : files.list(DRIVER)) {
      String facts = DRIVER + "/" + address + "/information";
      if (files.canRead("/dev/nvidia" + files.field(facts, "Device Minor").orElse(""))) {
        String cpus = files.read("/sys/bus/pci/devices/" + address + "/local_cpulist").orElse("");
        devices.add(
            new Device(
                files.field(facts, "Model").orElse(""),
                files.field(facts, "GPU UUID").orElse(""),
                IdList.parse(cpus)));
      }
    }
    return devices;
  }

  /** CUDA takes a number, or the start of a UUID. */
  private BitSet cpusOf(String name, List<Device> devices) {
    for (int i = 0; i < devices.size(); i++) {
      if (name.startsWith("GPU-")
          ? devices.get(i).uuid().startsWith(name)
          : byBus && name.equals(Integer.toString(i))) {
        return devices.get(i).cpus();
      }
    }
    return new BitSet();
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

  /** The variables that give a rank these GPUs. */
  Map<String, String> environment(List<String> names) {
    String list = String.join(",", names);
    return byBus ? Map.of(VISIBLE, list, ORDER, BY_BUS) : Map.of(VISIBLE, list);
  }

  private List<String> nextTo(BitSet cpus) {
    return gpus.stream().filter(gpu -> gpu.cpus().intersects(cpus)).map(Gpu::name).toList();
  }
}
