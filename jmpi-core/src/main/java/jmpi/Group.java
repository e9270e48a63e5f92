package jmpi;

import java.util.OptionalInt;
import jmpi.internal.comm.Members;

/**
 * An ordered set of ranks, from {@link Communicator#group}. Groups are immutable values that take
 * no communication, and are equal when they have the same members in the same order.
 */
public sealed interface Group permits Members {
  /** The group of nobody. */
  static Group empty() {
    return Members.NONE;
  }

  /** The number of members. */
  int size();

  /** This rank's number in the group, if it is a member. */
  OptionalInt rank();

  /** These members, in this order. */
  Group include(int... ranks);

  /** All but these members. */
  Group exclude(int... ranks);

  /** These members, then those of the other group that are new. */
  Group union(Group other);

  /** The members that are also in the other group, in this group's order. */
  Group intersection(Group other);

  /** The members that are not in the other group. */
  Group difference(Group other);

  /** A member's number in another group, or {@link PointToPoint#NO_RANK} if it is not in it. */
  int translate(int rank, Group other);

  /** Whether both groups have the same members, in whatever order. */
  boolean hasSameMembers(Group other);
}
