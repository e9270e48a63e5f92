package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;

/** An ordered set of ranks. */
public class Group {
  final jmpi.Group members;

  Group(jmpi.Group members) {
    this.members = members;
  }

  /** The number of members. */
  public int Size() throws MPIException {
    return members.size();
  }

  /** This rank's number in the group, or {@code MPI.UNDEFINED}. */
  public int Rank() throws MPIException {
    return members.rank().orElse(MPI.UNDEFINED);
  }

  /** Each rank's number in another group, or {@code MPI.UNDEFINED}. */
  public static int[] Translate_ranks(Group from, int[] ranks, Group to) throws MPIException {
    IntStream found = Arrays.stream(ranks).map(rank -> from.members.translate(rank, to.members));
    return MPIException.get(found.map(rank -> Math.max(rank, MPI.UNDEFINED))::toArray);
  }

  /** {@code MPI.IDENT}, {@code SIMILAR} or {@code UNEQUAL}. */
  public static int Compare(Group first, Group second) throws MPIException {
    return compare(first.members, second.members);
  }

  /** The first group's members, then the second's that are new. */
  public static Group Union(Group first, Group second) throws MPIException {
    return new Group(first.members.union(second.members));
  }

  /** The first group's members that are in the second. */
  public static Group Intersection(Group first, Group second) throws MPIException {
    return new Group(first.members.intersection(second.members));
  }

  /** The first group's members that are not in the second. */
  public static Group Difference(Group first, Group second) throws MPIException {
    return new Group(first.members.difference(second.members));
  }

  /** These members, in this order. */
  public Group Incl(int[] ranks) throws MPIException {
    return new Group(MPIException.get(() -> members.include(ranks)));
  }

  /** All but these members. */
  public Group Excl(int[] ranks) throws MPIException {
    return new Group(MPIException.get(() -> members.exclude(ranks)));
  }

  /** The members in ranges of first, last and stride. */
  public Group Range_incl(int[][] ranges) throws MPIException {
    return Incl(Arrays.stream(ranges).flatMapToInt(this::ranksIn).toArray());
  }

  /** All but the members in ranges of first, last and stride. */
  public Group Range_excl(int[][] ranges) throws MPIException {
    return Excl(Arrays.stream(ranges).flatMapToInt(this::ranksIn).toArray());
  }

  /** Does nothing: the garbage collector frees groups. */
  public void free() {}

  /** Does nothing; mpiJava's name for freeing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  static int compare(jmpi.Group first, jmpi.Group second) {
    if (first.equals(second)) {
      return MPI.IDENT;
    }
    return first.hasSameMembers(second) ? MPI.SIMILAR : MPI.UNEQUAL;
  }

  /** A range longer than the group is cut where that shows. */
  private IntStream ranksIn(int[] range) {
    int last = range[1];
    int stride = range[2];
    if (stride == 0) {
      throw new MPIException("the range " + Arrays.toString(range) + " has a stride of 0");
    }
    return IntStream.iterate(
            range[0], rank -> stride > 0 ? rank <= last : rank >= last, rank -> rank + stride)
        .limit(Size() + 1L);
  }
}
