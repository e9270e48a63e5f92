package jmpi.launcher.hosts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import jmpi.internal.text.Text;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;

/** Hands out the slots of some hosts to one program after another, in Open MPI's order. */
final class Slots {
  /**
   * One host's room.
   *
   * @param slots how many ranks it takes
   * @param limit how many it takes when oversubscribed
   */
  record Room(Host host, int slots, int limit) {}

  private final String source;
  private final List<Room> rooms;
  private final boolean oversubscribe;
  private final int[] used;

  /** The source says in messages where the hosts came from, as in "hostfile hosts.txt". */
  Slots(String source, List<Room> rooms, boolean oversubscribe) {
    this.source = source;
    this.rooms = rooms;
    this.oversubscribe = oversubscribe;
    this.used = new int[rooms.size()];
  }

  /** Takes the slots of ranks that run already. */
  void occupy(Map<Host, Integer> busy) {
    for (int i = 0; i < used.length; i++) {
      Room room = rooms.get(i);
      used[i] = Math.min(busy.getOrDefault(room.host(), 0), capacity(room));
    }
  }

  private int capacity(Room room) {
    return oversubscribe ? room.limit() : room.slots();
  }

  boolean hasRoomFor(int ranks) {
    return IntStream.of(used).asLongStream().sum() + ranks
        <= rooms.stream().mapToLong(this::capacity).sum();
  }

  long free() {
    return IntStream.range(0, used.length).mapToLong(this::free).sum();
  }

  private int free(int room) {
    return Math.max(rooms.get(room).slots() - used[room], 0);
  }

  /** Fills each host in turn. Ranks beyond the slots are shared out evenly. */
  List<Host> bySlot(int ranks) {
    checkRoomFor(ranks);
    int[] taken = new int[used.length];
    int left = ranks;
    for (int room = 0; room < used.length; room++) {
      taken[room] = Math.min(free(room), left);
      used[room] += taken[room];
      left -= taken[room];
    }
    int[] extra = shareOut(left, Room::limit);
    List<Host> hosts = new ArrayList<>();
    for (int room = 0; room < used.length; room++) {
      hosts.addAll(Collections.nCopies(taken[room] + extra[room], rooms.get(room).host()));
    }
    return hosts;
  }

  /**
   * Goes round the hosts, past full ones; but if the slots don't suffice they count for nothing.
   */
  List<Host> byNode(int ranks) {
    checkRoomFor(ranks);
    int[] taken = shareOut(ranks, ranks <= free() ? Room::slots : Room::limit);
    List<Host> hosts = new ArrayList<>();
    for (int round = 0; hosts.size() < ranks; round++) {
      for (int room = 0; room < taken.length; room++) {
        if (taken[room] > round) {
          hosts.add(rooms.get(room).host());
        }
      }
    }
    return hosts;
  }

  /** Fills each host in turn, and then begins again, as MPICH does. */
  List<Host> bySlotInRounds(int ranks) {
    return inRounds(ranks, Room::slots, Room::limit);
  }

  /** Gives each host in turn its share, whatever its slots, and then begins again. */
  List<Host> byShareInRounds(int ranks, ToIntFunction<Host> share) {
    return inRounds(ranks, room -> share.applyAsInt(room.host()), Room::limit);
  }

  /** Goes round the parts of all hosts, past full hosts while the slots suffice. */
  List<Host> byParts(int ranks, ToIntFunction<Host> parts) {
    return inRounds(
        ranks, room -> parts.applyAsInt(room.host()), ranks <= free() ? Room::slots : Room::limit);
  }

  /** Ranks of earlier programs count towards the rounds. */
  private List<Host> inRounds(int ranks, ToIntFunction<Room> share, ToIntFunction<Room> capacity) {
    checkRoomFor(ranks);
    List<Host> hosts = new ArrayList<>();
    for (long round = 1; hosts.size() < ranks; round++) {
      boolean open = false;
      for (int i = 0; i < used.length; i++) {
        Room room = rooms.get(i);
        long due = Math.min(round * share.applyAsInt(room), capacity.applyAsInt(room));
        int taken = Math.clamp(due - used[i], 0, ranks - hosts.size());
        used[i] += taken;
        hosts.addAll(Collections.nCopies(taken, room.host()));
        open |= due > 0 && used[i] < capacity.applyAsInt(room);
      }
      if (!open && hosts.size() < ranks) {
        throw LaunchException.usage(source + " has no room for " + Text.count(ranks, "rank"));
      }
    }
    return hosts;
  }

  /** Gives each host in turn its share, until the ranks run out. */
  List<Host> byShare(int ranks, ToIntFunction<Host> share, String flag) {
    List<Host> hosts = new ArrayList<>();
    for (int i = 0; i < used.length; i++) {
      Room room = rooms.get(i);
      int taken = Math.min(share.applyAsInt(room.host()), ranks - hosts.size());
      int capacity = capacity(room);
      used[i] += taken;
      if (used[i] > capacity) {
        throw LaunchException.usage(
            "%s puts %d ranks on %s, but %s gives it %s"
                .formatted(flag, used[i], room.host().name(), source, shortage(capacity)));
      }
      hosts.addAll(Collections.nCopies(taken, room.host()));
    }
    if (hosts.size() < ranks) {
      throw LaunchException.usage(
          "%d ranks were asked for, but %s makes room for only %d on %s"
              .formatted(ranks, flag, hosts.size(), Text.count(rooms.size(), "host")));
    }
    return hosts;
  }

  long shares(ToIntFunction<Host> share) {
    return rooms.stream().mapToLong(room -> share.applyAsInt(room.host())).sum();
  }

  /** Splits the ranks evenly among the hosts with room, and again what some could not take. */
  private int[] shareOut(int ranks, ToIntFunction<Room> capacity) {
    IntUnaryOperator space = room -> capacity.applyAsInt(rooms.get(room)) - used[room];
    int[] taken = new int[used.length];
    for (int left = ranks; left > 0; left = ranks - IntStream.of(taken).sum()) {
      int[] open =
          IntStream.range(0, used.length).filter(room -> space.applyAsInt(room) > 0).toArray();
      for (int i = 0; i < open.length; i++) {
        int share = left / open.length + (i < left % open.length ? 1 : 0);
        int count = Math.min(share, space.applyAsInt(open[i]));
        taken[open[i]] += count;
        used[open[i]] += count;
      }
    }
    return taken;
  }

  private void checkRoomFor(int ranks) {
    if (!hasRoomFor(ranks)) {
      long asked = IntStream.of(used).asLongStream().sum() + ranks;
      long capacity = rooms.stream().mapToLong(this::capacity).sum();
      throw LaunchException.usage(
          "%s were asked for, but %s has %s"
              .formatted(Text.count(asked, "rank"), source, shortage(capacity)));
    }
  }

  private String shortage(long capacity) {
    return oversubscribe
        ? "max_slots for only " + capacity + "; run fewer ranks, or raise max_slots"
        : "only " + Text.count(capacity, "slot") + "; run fewer ranks, or add --oversubscribe";
  }
}
