package jmpi.internal.schedule;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Which ranks of a communicator share a host. Hosts are numbered in the order of their ranks. */
public final class HostLayout {
  private final int[] hostOfRank;
  private final int[][] ranksOfHost;
  private final boolean oversubscribed;
  private final boolean contiguous;

  /**
   * All ranks must pass the same values, since they pick the algorithms.
   *
   * @param hostIds for each rank, any number that stands for its host
   * @param oversubscribed whether some host has more ranks than cores
   */
  public HostLayout(int[] hostIds, boolean oversubscribed) {
    this.oversubscribed = oversubscribed;
    hostOfRank = new int[hostIds.length];
    int[] population = new int[hostIds.length];
    Map<Integer, Integer> numbers = new HashMap<>();
    boolean ascending = true;
    for (int rank = 0; rank < hostIds.length; rank++) {
      int host = numbers.getOrDefault(hostIds[rank], numbers.size());
      numbers.put(hostIds[rank], host);
      hostOfRank[rank] = host;
      population[host]++;
      ascending &= host == numbers.size() - 1;
    }
    contiguous = ascending;
    ranksOfHost = new int[numbers.size()][];
    for (int host = 0; host < ranksOfHost.length; host++) {
      ranksOfHost[host] = new int[population[host]];
    }
    for (int rank = hostIds.length - 1; rank >= 0; rank--) {
      ranksOfHost[hostOfRank[rank]][--population[hostOfRank[rank]]] = rank;
    }
  }

  /** Ranks that fill one host after another, each with a core of its own. */
  public static HostLayout filled(int ranks, int ranksPerHost) {
    int[] hosts = new int[ranks];
    Arrays.setAll(hosts, rank -> rank / ranksPerHost);
    return new HostLayout(hosts, false);
  }

  public int size() {
    return hostOfRank.length;
  }

  public int hosts() {
    return ranksOfHost.length;
  }

  public int hostOf(int rank) {
    return hostOfRank[rank];
  }

  /** A host's ranks, ascending. */
  public int[] ranksOn(int host) {
    return ranksOfHost[host].clone();
  }

  public int firstRankOn(int host) {
    return ranksOfHost[host][0];
  }

  /** Whether some messages stay within a host while others cross the network. */
  public boolean hasTwoLevels() {
    return hosts() > 1 && hosts() < size();
  }

  /** Whether each host's ranks are consecutive, so that combining by host keeps rank order. */
  public boolean isContiguous() {
    return contiguous;
  }

  /** Whether ranks take turns on the cores, so that every round of messages costs a turn of all. */
  public boolean isOversubscribed() {
    return oversubscribed;
  }
}
