package jmpi.launcher.hosts;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** The hosts that a running job may use, with their slots, at one moment. */
public final class Capacity {
  private final String source;
  private final List<Slots.Room> rooms;
  private final Set<Host> shunned;
  private final boolean oversubscribe;
  private final boolean acrossHosts;

  Capacity(
      String source,
      List<Slots.Room> rooms,
      Set<Host> shunned,
      boolean oversubscribe,
      boolean acrossHosts) {
    this.source = source;
    this.rooms = rooms;
    this.shunned = shunned;
    this.oversubscribe = oversubscribe;
    this.acrossHosts = acrossHosts;
  }

  public long slots() {
    return rooms.stream().mapToLong(Slots.Room::slots).sum();
  }

  public int slotsOf(Host host) {
    return rooms.stream()
        .filter(room -> room.host().equals(host))
        .mapToInt(Slots.Room::slots)
        .sum();
  }

  /** How many ranks {@link #place} can put on idle hosts. */
  public long room() {
    return oversubscribe ? rooms.stream().mapToLong(Slots.Room::limit).sum() : slots();
  }

  public Capacity oversubscribed() {
    return new Capacity(source, rooms, shunned, true, acrossHosts);
  }

  /** Without the hosts that have failed, save those that are in use all the same. */
  public Capacity withoutShunnedBut(Collection<Host> inUse) {
    return with(host -> !shunned.contains(host) || inUse.contains(host));
  }

  /** The hosts of a list such as {@code a,b}. */
  public Capacity only(String names) {
    List<String> wanted = Hostfile.ofList(names).stream().map(HostEntry::name).toList();
    for (String name : wanted) {
      if (rooms.stream().noneMatch(room -> isCalled(room.host(), name))) {
        throw LaunchException.usage("host " + name + " is not among those of " + source);
      }
    }
    return with(host -> wanted.stream().anyMatch(name -> isCalled(host, name)));
  }

  private static boolean isCalled(Host host, String name) {
    return ThisMachine.sameHost(host.name(), name) || (host.local() && ThisMachine.isCalled(name));
  }

  private Capacity with(Predicate<Host> test) {
    List<Slots.Room> some = rooms.stream().filter(room -> test.test(room.host())).toList();
    return new Capacity(source, some, shunned, oversubscribe, acrossHosts);
  }

  /**
   * The hosts of so many more ranks. Hosts that have failed are tried again only if need be.
   *
   * @param busy how many ranks each host runs already
   * @throws LaunchException if there is no room
   */
  public List<Host> place(int ranks, Map<Host, Integer> busy) {
    Slots sound = withoutShunnedBut(busy.keySet()).slots(busy);
    Slots slots = sound.hasRoomFor(ranks) ? sound : slots(busy);
    return acrossHosts ? slots.byNode(ranks) : slots.bySlot(ranks);
  }

  private Slots slots(Map<Host, Integer> busy) {
    Slots slots = new Slots(source, rooms, oversubscribe);
    slots.occupy(busy);
    return slots;
  }
}
