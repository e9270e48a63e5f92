package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Shrinks a team to a power of two, for the algorithms that need one. The first ranks pair up, and
 * one of each pair stands for both. Pairs are neighbours, so rank order is kept.
 */
final class Fold {
  private final Team team;
  private final int pairs;
  private final int favourite;

  /** The member with index {@code favourite} is among those who remain. */
  Fold(Team team, int favourite) {
    this.team = team;
    this.pairs = team.size() - Integer.highestOneBit(team.size());
    this.favourite = favourite;
  }

  /** The team of those who remain. */
  Team survivors() {
    int[] ranks = new int[team.size() - pairs];
    for (int i = 0; i < ranks.length; i++) {
      int member = i < pairs ? 2 * i : i + pairs;
      ranks[i] = team.rank(i < pairs && member + 1 == favourite ? favourite : member);
    }
    return Team.of(ranks, team.rank(team.me()));
  }

  boolean isPaired() {
    return team.me() < 2 * pairs;
  }

  int partner() {
    return team.rank(team.me() ^ 1);
  }

  /** The part of a rank that leaves: it hands its vector over. */
  void handOver(ScheduleBuilder plan, Span in) {
    plan.send(partner(), in);
    plan.await();
  }

  /** The part of a paired rank that remains. */
  void takeOver(ScheduleBuilder plan, Span in, Span into) {
    plan.receiveReduce(partner(), in, into, team.me() % 2 == 1);
    plan.await();
  }

  /** Passes the result from those who remained to those who left. */
  void unfold(ScheduleBuilder plan, Span result, boolean remained) {
    if (isPaired() && remained) {
      plan.send(partner(), result);
    } else if (isPaired()) {
      plan.receive(partner(), result);
    }
    plan.await();
  }
}
