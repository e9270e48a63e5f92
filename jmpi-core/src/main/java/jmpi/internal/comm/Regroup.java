package jmpi.internal.comm;

import jmpi.Communicator;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.collective.CollectiveCalls;

/** Grows and shrinks a communicator, for malleable jobs. A rank that is left out just closes. */
public final class Regroup {
  private Regroup() {}

  public static Job job(Communicator communicator) {
    return CollectiveCalls.scopeOf(communicator).endpoint().job();
  }

  /** The peer id of each rank. */
  public static int[] peers(Communicator communicator) {
    return ((Members) communicator.group()).peers().clone();
  }

  /**
   * Collective: the old ranks, and after them a new world that calls {@link #join}. If a newcomer
   * is lost meanwhile this throws on all old ranks, and {@code old} goes on working.
   */
  public static Communicator grow(Communicator old, int[] newcomers) {
    return CollectiveCalls.asOneCall(
        old, "grow", plain -> meet((Intracomm) plain, newcomers[0], true));
  }

  /** Collective: the newcomers' side of {@link #grow}, given the peer id of the old rank 0. */
  public static Communicator join(Communicator world, int oldLeader) {
    return CollectiveCalls.asOneCall(
        world, "grow", plain -> meet((Intracomm) plain, oldLeader, false));
  }

  /** Collective among these members of {@code parent} alone: a communicator of them, in order. */
  public static Communicator among(Communicator parent, int[] peers) {
    return parent.createAmong(new Members(peers.clone(), job(parent).rank()), 0);
  }

  private static Communicator meet(Intracomm ours, int otherLeader, boolean weAreOld) {
    Meeting.Outcome met = Meeting.hold(ours, 0, () -> ours.connections().channelTo(otherLeader));
    Members theirs = met.first().equals(ours.group()) ? met.second() : met.first();
    Members all = weAreOld ? ours.group().union(theirs) : theirs.union(ours.group());
    return new Intracomm(ours.connections(), met.firstContext(), all, "");
  }
}
