package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import jmpi.launcher.spi.Binding;

/** Works out the bindings of one host's ranks, on that host. */
public final class Binder {
  private final Policy policy;
  private final String host;
  private final Topology topology = Topology.local();
  private final Gpus gpus = new Gpus(SystemFiles.LOCAL, System.getenv());
  private final BitSet allowedMemory =
      IdList.parse(SystemFiles.LOCAL.status("Mems_allowed_list").orElse(""));
  private final boolean systemBinds = System.getProperty("os.name").equals("Linux");

  private Binder(Policy policy, String host) {
    this.policy = policy;
    this.host = host;
  }

  /**
   * The binding of each of these ranks.
   *
   * @param policy the result of {@link Request#words}
   */
  public static List<Binding> bind(List<String> policy, String host, List<Integer> ranks) {
    Binder binder = new Binder(new Policy(Request.ofWords(policy)), host);
    List<Layout.Seat> seats = new Seating(binder.topology, binder.policy, host).of(ranks);
    List<BitSet> nodes = seats.stream().map(seat -> binder.memoryNodes(seat.bound())).toList();
    List<Binding> bindings = new ArrayList<>();
    for (int i = 0; i < ranks.size(); i++) {
      bindings.add(binder.binding(ranks.get(i), seats.get(i), nodes));
    }
    return bindings;
  }

  /** The number of this host's NUMA nodes that have an allowed CPU. */
  public static int numaNodes() {
    return Topology.local().count(Level.NUMA);
  }

  private Binding binding(int rank, Layout.Seat seat, List<BitSet> nodesOfRanks) {
    boolean asked = policy.binds();
    Binding.Starter starter = Binding.NONE.starter();
    long memory = Binding.NONE.memoryMebibytes();
    List<String> jvmOptions = List.of();
    String report = "not bound";
    if (asked && systemBinds) {
      BoundStarter bound = starter(seat.bound());
      starter = bound;
      memory = NumaMemory.part(SystemFiles.LOCAL, bound.memoryNodes(), nodesOfRanks);
      report = describe(bound);
      // A JVM that sees one CPU makes do with the serial collector and pools of no threads.
      if (seat.bound().cardinality() == 1 && bound.serviceCpus().cardinality() > 1) {
        jvmOptions = List.of("-XX:ActiveProcessorCount=2");
      }
    } else if (asked) {
      report = "not bound, since binding needs Linux";
    }
    Map<String, String> environment = Map.of();
    if (policy.request.nearestGpus()) {
      List<String> names = gpus.nearest(topology, asked ? seat.bound() : seat.mapped());
      report += names.isEmpty() ? "; no GPU" : "; GPUs " + String.join(",", names);
      if (!names.isEmpty()) {
        environment = gpus.environment(names);
      }
    }
    boolean tell = policy.report || (asked && !systemBinds && rank == 0);
    String line = tell ? "rank " + rank + " on " + host + ": " + report : "";
    return new Binding(starter, memory, jvmOptions, environment, line);
  }

  private BitSet memoryNodes(BitSet cpus) {
    return IdList.intersection(topology.idsOf(Level.NUMA, cpus), allowedMemory);
  }

  private BoundStarter starter(BitSet cpus) {
    BitSet memory = memoryNodes(cpus);
    return new BoundStarter(
        cpus,
        BoundStarter.canBindMemory(memory) ? memory : new BitSet(),
        topology.widen(Level.NUMA, cpus));
  }

  private String describe(BoundStarter bound) {
    String memory =
        bound.memoryNodes().isEmpty()
            ? "memory not bound"
            : "memory on NUMA node " + IdList.format(bound.memoryNodes());
    return "bound to CPUs %s (socket %s), %s, JIT and GC on CPUs %s"
        .formatted(
            IdList.format(bound.cpus()),
            IdList.format(topology.idsOf(Level.SOCKET, bound.cpus())),
            memory,
            IdList.format(bound.serviceCpus()));
  }
}
