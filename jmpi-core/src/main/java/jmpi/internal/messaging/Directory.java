package jmpi.internal.messaging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bootstrap.Job;

/**
 * Who this rank's peers are. A rank of its own job has the same id everywhere in the job. A rank of
 * another job gets an id from {@link Job#MOST_IDS} on, which means nothing to any other rank.
 */
public final class Directory {
  /**
   * A rank, as any job can name it.
   *
   * @param number its id in its job
   * @param world the first id of its world
   * @param host its job's number for its host
   */
  public record Identity(String job, int number, int world, int host, String hostName) {
    public boolean isBefore(Identity other) {
      return job.equals(other.job) ? number < other.number : job.compareTo(other.job) < 0;
    }

    public boolean sharesWorldWith(Identity other) {
      return job.equals(other.job) && world == other.world;
    }
  }

  private final Job job;
  private final List<Identity> foreigners = new ArrayList<>();
  private final Map<Identity, Integer> foreignIds = new HashMap<>();
  private final Map<String, Integer> foreignHosts = new HashMap<>();
  private final Map<Integer, Long> cores = new HashMap<>();
  private boolean worldOversubscribed;

  public Directory(Job job) {
    this.job = job;
  }

  public static boolean isForeign(int peer) {
    return peer >= Job.MOST_IDS;
  }

  public Identity self() {
    int rank = job.rank();
    return new Identity(job.id(), rank, job.firstRank(), job.hostOf(rank), job.hostName(rank));
  }

  /** This rank's id for a rank, which it gives out now if need be. */
  public synchronized int peerOf(Identity rank) {
    if (rank.job().equals(job.id())) {
      return rank.number();
    }
    if (!foreignIds.containsKey(rank)) {
      foreignIds.put(rank, Job.MOST_IDS + foreigners.size());
      foreigners.add(rank);
    }
    return foreignIds.getOrDefault(rank, 0);
  }

  public synchronized Identity foreigner(int peer) {
    return foreigners.get(peer - Job.MOST_IDS);
  }

  public synchronized boolean hasForeigners() {
    return !foreigners.isEmpty();
  }

  /** A number that is equal for peers of one job on one host. */
  public int hostOf(int peer) {
    return isForeign(peer) ? foreignHost(foreigner(peer)) : job.hostOf(peer);
  }

  public String hostName(int peer) {
    return isForeign(peer) ? foreigner(peer).hostName() : job.hostName(peer);
  }

  /** What an error calls a peer. */
  public String describe(int peer) {
    return isForeign(peer)
        ? "rank " + foreigner(peer).number() + " of another job on " + hostName(peer)
        : "world rank " + peer;
  }

  /** Notes how many ranks a peer's host can keep spinning, and whether its world has more there. */
  public synchronized void noteLoad(int peer, long hostCores, boolean oversubscribed) {
    // Only some of the world hear a later address, and all must pick the same algorithms.
    if (cores.putIfAbsent(peer, hostCores) == null) {
      worldOversubscribed |= oversubscribed && isOfWorld(peer);
    }
  }

  /** Whether a host of these peers has more ranks than cores. Each of them gets the same answer. */
  public boolean isAnyHostOversubscribed(int[] peers) {
    boolean oneWorld = true;
    for (int peer : peers) {
      oneWorld &= isOfWorld(peer);
    }
    if (oneWorld) {
      return isWorldOversubscribed();
    }
    Map<Integer, Integer> population = new HashMap<>();
    for (int peer : peers) {
      population.merge(hostOf(peer), 1, Integer::sum);
    }
    for (int peer : peers) {
      if (population.getOrDefault(hostOf(peer), 0) > coresOf(peer)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOfWorld(int peer) {
    return peer >= job.firstRank() && peer < job.firstRank() + job.size();
  }

  private synchronized boolean isWorldOversubscribed() {
    return worldOversubscribed;
  }

  private synchronized long coresOf(int peer) {
    return cores.getOrDefault(peer, Long.MAX_VALUE);
  }

  private synchronized int foreignHost(Identity rank) {
    int next = Job.MOST_IDS + foreignHosts.size();
    return foreignHosts.computeIfAbsent(rank.job() + " " + rank.host(), _ -> next);
  }
}
