package jmpi.launcher.hosts;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.internal.text.CommandException;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/**
 * The hosts of a job as they change while it runs. They are those of its first program. Any thread
 * may call it; the methods that give hosts may block.
 */
public final class HostPool {
  private final Cluster cluster;
  private final Map<String, Host> hosts = new ConcurrentHashMap<>();
  private final Map<Host, Integer> cores = new ConcurrentHashMap<>();
  private final Set<Host> shunned = ConcurrentHashMap.newKeySet();
  private volatile HostList list;

  public HostPool(Cluster cluster) {
    this.cluster = cluster;
    list = cluster.firstList();
  }

  /** Where the hosts come from, as in "hostfile hosts.txt". */
  public String source() {
    return list.source();
  }

  /**
   * What the hostfile or script says now.
   *
   * @throws LaunchException if that makes no sense
   */
  public List<HostEntry> read() {
    return cluster.readAgain().entries();
  }

  /** Makes these the job's hosts, and says whether they are others than before. */
  public boolean adopt(List<HostEntry> entries) {
    boolean changed = !Set.copyOf(entries).equals(Set.copyOf(list.entries()));
    list = new HostList(list.source(), entries);
    return changed;
  }

  /** Notes that a host has failed. */
  public void shun(Host host) {
    shunned.add(host);
  }

  public Set<Host> shunned() {
    return Set.copyOf(shunned);
  }

  public void forgive() {
    shunned.clear();
  }

  /** The hosts as they were last adopted. */
  public Capacity capacity() {
    return capacity(list);
  }

  /** The hosts as they are given now, or if that makes no sense, as they were. */
  public Capacity freshCapacity() {
    try {
      return capacity(cluster.readAgain());
    } catch (CommandException e) {
      return capacity();
    }
  }

  private Capacity capacity(HostList given) {
    Mapping mapping = cluster.firstMapping();
    Map<HostEntry, Slots.Room> rooms =
        AllAtOnce.ask(given.entries(), entry -> room(entry, mapping));
    return new Capacity(
        given.source(),
        given.entries().stream().map(rooms::get).toList(),
        shunned(),
        cluster.oversubscribes() || given.isUnnamed(),
        mapping.kind() == Mapping.Kind.ROUND);
  }

  private Slots.Room room(HostEntry entry, Mapping mapping) {
    Host host = hosts.get(entry.key());
    if (host == null) {
      host = cluster.resolve(entry);
      hosts.put(entry.key(), host);
    }
    try {
      int slots = slots(entry, host, mapping);
      return new Slots.Room(
          host, slots, Math.max(slots, entry.maxSlots().orElse(Integer.MAX_VALUE)));
    } catch (LaunchException unreachable) {
      shun(host);
      return new Slots.Room(host, 0, 0);
    }
  }

  private int slots(HostEntry entry, Host host, Mapping mapping) {
    if (mapping.ranksPerPart() > 0) {
      int parts = mapping.level() == Level.NODE ? 1 : count(mapping.level(), host);
      int share = mapping.ranksPerPart() * parts;
      return cluster.oversubscribes() ? share : Math.min(share, entry.slots().orElse(share));
    }
    if (entry.slots().isPresent() && mapping.cpusPerRank() <= 1) {
      return entry.slots().getAsInt();
    }
    int fitting = count(mapping.cpu(), host) / Math.max(mapping.cpusPerRank(), 1);
    return Math.min(fitting, entry.slots().orElse(fitting));
  }

  /** A job asks about one kind of part only, and each host once. */
  private int count(Level level, Host host) {
    Integer known = cores.get(host);
    if (known == null) {
      known = shunned.contains(host) ? 0 : cluster.ask(level, List.of(host)).applyAsInt(host);
    }
    if (known > 0) {
      cores.put(host, known);
    }
    return known;
  }
}
