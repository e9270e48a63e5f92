package jmpi;

import java.util.OptionalInt;
import jmpi.internal.comm.Members;

/**
 * An ordered set of ranks, from {@link Communicator#group}. Groups are immutable values that take
 * no communication, and are equal when they have the same members in the same order.
 */
public sealed interface Group permits Members {
  /** {@code MPI_GROUP_EMPTY}: the group of nobody. */
  static Group empty() {
    return Members.NONE;
  }

  /** {@code MPI_Group_size}: the number of members. */
  int size();

  /** {@code MPI_Group_rank}: this rank's number in the group, if it is a member. */
  OptionalInt rank();

  /** {@code MPI_Group_incl}: these members, in this order. */
  Group include(int... ranks);

  /** {@code MPI_Group_excl}: all but these members. */
  Group exclude(int... ranks);

  /** {@code MPI_Group_union}: these members, then those of the other group that are new. */
  Group union(Group other);

  /**
   * {@code MPI_Group_intersection}: the members that are also in the other group, in this group's
   * order.
   */
  Group intersection(Group other);

  /** {@code MPI_Group_difference}: the members that are not in the other group. */
  Group difference(Group other);

  /**
   * {@code MPI_Group_translate_ranks}: a member's number in another group, or {@link
   * PointToPoint#NO_RANK} if it is not in it.
   */
  int translate(int rank, Group other);

  /** Whether both groups have the same members, in whatever order. */
  boolean hasSameMembers(Group other);
}
