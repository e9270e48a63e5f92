package mpi;

import static mpi.MPIException.translate;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.PointToPoint;
import org.jspecify.annotations.Nullable;

/** An ordered set of ranks. */
public final class Group implements Freeable {
  private jmpi.@Nullable Group members;

  Group(jmpi.Group members) {
    this.members = members;
  }

  public int getSize() throws MPIException {
    return members().size();
  }

  /** This rank's number in the group, or {@code MPI.UNDEFINED}. */
  public int getRank() throws MPIException {
    return members().rank().orElse(MPI.UNDEFINED);
  }

  /** Each rank's number in another group, or {@code MPI.UNDEFINED}. */
  public static int[] translateRanks(Group from, int[] ranks, Group to) throws MPIException {
    jmpi.Group source = from.members();
    jmpi.Group target = to.members();
    return translate(
        () ->
            Arrays.stream(ranks)
                .map(rank -> rank == MPI.PROC_NULL ? rank : source.translate(rank, target))
                .map(rank -> rank == PointToPoint.NO_RANK ? MPI.UNDEFINED : rank)
                .toArray());
  }

  /** {@code MPI.IDENT}, {@code SIMILAR} or {@code UNEQUAL}. */
  public static int compare(Group first, Group second) throws MPIException {
    if (first.members().equals(second.members())) {
      return MPI.IDENT;
    }
    return first.members().hasSameMembers(second.members()) ? MPI.SIMILAR : MPI.UNEQUAL;
  }

  public static Group union(Group first, Group second) throws MPIException {
    return new Group(first.members().union(second.members()));
  }

  public static Group intersection(Group first, Group second) throws MPIException {
    return new Group(first.members().intersection(second.members()));
  }

  public static Group difference(Group first, Group second) throws MPIException {
    return new Group(first.members().difference(second.members()));
  }

  /** These members, in this order. */
  public Group incl(int[] ranks) throws MPIException {
    return new Group(translate(() -> members().include(ranks)));
  }

  /** All but these members. */
  public Group excl(int[] ranks) throws MPIException {
    return new Group(translate(() -> members().exclude(ranks)));
  }

  /** The members in ranges of first, last and stride. */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return incl(expand(ranges));
  }

  /** All but the members in ranges of first, last and stride. */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return excl(expand(ranges));
  }

  /** Makes this group null, unless it is {@code MPI.GROUP_EMPTY} itself. */
  @Override
  public void free() throws MPIException {
    if (!equals(MPI.GROUP_EMPTY)) {
      members = null;
    }
  }

  public boolean isNull() {
    return members == null;
  }

  jmpi.Group members() throws MPIException {
    if (members == null) {
      throw new MPIException(MPI.ERR_GROUP, "the group was freed");
    }
    return members;
  }

  private int[] expand(int[][] ranges) throws MPIException {
    IntStream.Builder ranks = IntStream.builder();
    for (int[] range : ranges) {
      if (range.length != 3 || range[2] == 0) {
        throw new MPIException(
            MPI.ERR_ARG, Arrays.toString(range) + " is no range of first, last and stride");
      }
      // One more than the group holds is enough to be refused, however long the range.
      long steps = Math.min(Math.floorDiv((long) range[1] - range[0], range[2]), getSize());
      for (int step = 0; step <= steps; step++) {
        ranks.add(range[0] + step * range[2]);
      }
    }
    return ranks.build().toArray();
  }
}
