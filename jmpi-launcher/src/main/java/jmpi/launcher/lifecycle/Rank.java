package jmpi.launcher.lifecycle;

import jmpi.internal.control.World;
import org.jspecify.annotations.Nullable;

/**
 * One rank, as jmpirun knows it. Only {@link Ranks} changes it, since that keeps counts of them.
 */
final class Rank {
  /** What the job wants of a rank. It only moves down this list. */
  enum Role {
    NEEDED,
    /** It may exit once it has closed: a resize has left it out, or its spawned world is done. */
    SPARE,
    /** It has closed, and has been told that it may exit. */
    RELEASED,
    /** It has failed or is being killed, and the job goes on without it. */
    WRITTEN_OFF
  }

  final int id;
  final int host;
  final RankGroup group;
  RankState state = RankState.STARTING;
  Role role = Role.NEEDED;

  /** Its place among the job's own ranks, or {@link World#NO_RANK}. */
  int number = World.NO_RANK;

  /** What it has handed in for its world's exchange. */
  byte @Nullable [] address;

  Rank(int id, int host, RankGroup group) {
    this.id = id;
    this.host = host;
    this.group = group;
  }

  boolean isNeeded() {
    return role == Role.NEEDED;
  }

  boolean isWrittenOff() {
    return role == Role.WRITTEN_OFF;
  }

  /** Whether it runs, and has not been written off. */
  boolean isLive() {
    return !state.hasExited() && !isWrittenOff();
  }

  /** Whether another rank may still be waiting for it. */
  boolean isUnfinished() {
    return isLive() && state != RankState.CLOSED;
  }
}
