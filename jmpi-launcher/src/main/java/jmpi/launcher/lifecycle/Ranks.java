package jmpi.launcher.lifecycle;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import jmpi.internal.control.JobPlan;
import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/**
 * All the ranks that a job has had, by peer id. It keeps counts, so that no event needs a search.
 */
final class Ranks {
  private final List<Rank> all = new ArrayList<>();
  private final List<OnHost> hosts = new ArrayList<>();
  private final Set<Integer> idleHosts = new TreeSet<>();
  private List<String> hostNames = List.of();
  private List<Rank> members = List.of();
  private int unfinished;
  private boolean anyJoined;

  private static final class OnHost {
    final List<Rank> ranks = new ArrayList<>();
    int live;
  }

  Ranks(JobPlan plan) {
    renumber(add(plan).ranks);
  }

  /** Adds the plan's last world. */
  RankGroup add(JobPlan plan) {
    hostNames = plan.job().hostNames();
    while (hosts.size() < hostNames.size()) {
      hosts.add(new OnHost());
    }
    RankGroup group = new RankGroup(plan.world());
    for (int id = plan.world().first(); id < plan.world().end(); id++) {
      Rank rank = new Rank(id, plan.job().hostOfRank().get(id), group);
      all.add(rank);
      group.ranks.add(rank);
      hosts.get(rank.host).ranks.add(rank);
      count(rank, 1);
    }
    return group;
  }

  /** The rank that a message names. */
  Rank named(int id) throws ProtocolException {
    if (id < 0 || id >= all.size()) {
      throw new ProtocolException("a message about rank " + id);
    }
    return all.get(id);
  }

  List<Rank> all() {
    return all;
  }

  List<Rank> on(int host) {
    return hosts.get(host).ranks;
  }

  /** The hosts that have lost their last live rank since the last call. */
  List<Integer> takeIdleHosts() {
    List<Integer> idle = List.copyOf(idleHosts);
    idleHosts.clear();
    return idle;
  }

  /** The job's own ranks in order, as its last resize left them, and so none that was spawned. */
  List<Rank> members() {
    return members;
  }

  void renumber(List<Rank> resized) {
    for (Rank rank : members) {
      rank.number = World.NO_RANK;
    }
    members = List.copyOf(resized);
    for (int number = 0; number < members.size(); number++) {
      members.get(number).number = number;
    }
  }

  /** What the user calls a rank. */
  String name(Rank rank) {
    World world = rank.group.world;
    String who =
        world.isSpawned()
            ? "spawned rank " + (rank.id - world.first())
            : rank.number >= 0
                ? "rank " + rank.number
                : rank.group.isProvisional() || rank.isNeeded() ? "a new rank" : "a former rank";
    return who + " on " + hostNames.get(rank.host);
  }

  void setState(Rank rank, RankState state) {
    anyJoined |= state == RankState.RUNNING;
    count(rank, -1);
    rank.state = state;
    count(rank, 1);
    noteIfIdle(rank.host);
  }

  /** Leaves alone a rank whose role is further down the list already. */
  void setRole(Rank rank, Rank.Role role) {
    if (role.compareTo(rank.role) > 0) {
      count(rank, -1);
      rank.role = role;
      count(rank, 1);
      noteIfIdle(rank.host);
    }
  }

  /** Notes an address, and gives all of its world's if it was the last of its exchange. */
  Optional<List<byte[]>> exchange(Rank rank, byte[] address) {
    setAddress(rank, address);
    if (rank.group.addresses < rank.group.ranks.size()) {
      return Optional.empty();
    }
    List<byte[]> addresses = new ArrayList<>();
    for (Rank peer : rank.group.ranks) {
      addresses.add(Objects.requireNonNull(peer.address));
      setAddress(peer, null);
    }
    rank.group.formed = true;
    return Optional.of(addresses);
  }

  /** The failure, if ranks of a world wait in an exchange for one that has ended. */
  Optional<Failure> stranded(RankGroup group) {
    if (group.waiting == 0 || group.missing == 0) {
      return Optional.empty();
    }
    Rank gone =
        group.ranks.stream()
            .filter(rank -> rank.state.hasExited() && rank.address == null)
            .findFirst()
            .orElseThrow();
    String how =
        gone.state == RankState.EXITED_BEFORE_INIT ? " exited without calling init" : " exited";
    return Optional.of(new Failure(1, name(gone) + how + ", while other ranks wait for it"));
  }

  /** Whether the job's first ranks have all got through init. */
  boolean haveMet() {
    return all.getFirst().group.formed;
  }

  boolean anyJoined() {
    return anyJoined;
  }

  /** Whether no rank can need another any more. */
  boolean haveFinished() {
    return unfinished == 0;
  }

  private void setAddress(Rank rank, byte @Nullable [] address) {
    count(rank, -1);
    rank.address = address;
    count(rank, 1);
  }

  private void noteIfIdle(int host) {
    if (hosts.get(host).live == 0) {
      idleHosts.add(host);
    }
  }

  /** Adds a rank to the counts, or with -1 takes it out before it changes. */
  private void count(Rank rank, int sign) {
    RankGroup group = rank.group;
    if (rank.isLive()) {
      hosts.get(rank.host).live += sign;
    }
    if (rank.isUnfinished()) {
      unfinished += sign;
      group.unfinished += sign;
    }
    if (rank.address != null) {
      group.addresses += sign;
      group.waiting += rank.isWrittenOff() ? 0 : sign;
    } else if (rank.state.hasExited()) {
      group.missing += sign;
    }
  }
}
