package jmpi.internal.runtime;

import jmpi.Communicator;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.observe.UserCall;

/** Grows and shrinks a communicator, for malleable jobs. A rank that is left out just closes. */
public final class Regroup {
  private Regroup() {}

  public static Job job(Communicator communicator) {
    return ((Comm) communicator).scope().endpoint().job();
  }

  /** The peer id of each rank. */
  public static int[] peers(Communicator communicator) {
    return ((Comm) communicator).group().peers().clone();
  }

  /**
   * Collective: the old ranks, and after them a new world that calls {@link #join}. If a newcomer
   * is lost meanwhile this throws on all old ranks, and {@code old} goes on working.
   */
  public static Communicator grow(Communicator old, int[] newcomers) {
    return meet((Comm) old, newcomers[0], true);
  }

  /** Collective: the newcomers' side of {@link #grow}, given the peer id of the old rank 0. */
  public static Communicator join(Communicator world, int oldLeader) {
    return meet((Comm) world, oldLeader, false);
  }

  /** Collective among these members of {@code parent} alone: a communicator of them, in order. */
  public static Communicator among(Communicator parent, int[] peers) {
    return parent.createAmong(new Members(peers.clone(), job(parent).rank()), 0);
  }

  private static Communicator meet(Comm ours, int otherLeader, boolean weAreOld) {
    if (ours.scope().observes()) {
      try (UserCall call = ours.scope().beginJoint("grow")) {
        return call.returns(meet(ours, otherLeader, weAreOld));
      }
    }
    Meeting.Outcome met = Meeting.hold(ours, 0, () -> ours.neighbourhood().parleyWith(otherLeader));
    Members theirs = met.first().equals(ours.group()) ? met.second() : met.first();
    Members all = weAreOld ? ours.group().union(theirs) : theirs.union(ours.group());
    return new Comm(ours.neighbourhood(), met.firstContext(), all, "");
  }
}
