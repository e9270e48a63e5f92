import mpi.*;

/** Groups, new communicators and topologies. */
public class Communicators {
  static Intracomm world;
  static int rank;

  public static void main(String[] args) {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    groups();
    communicators();
    topologies();
    MPI.Finalize();
  }

  static void show(String name, Group group) {
    int[] members = Group.Translate_ranks(group, Report.ints(group.Size(), 0), world.Group());
    Report.say(name, members, group.Rank());
  }

  static int sum(Intracomm comm) {
    int[] sum = new int[1];
    comm.Allreduce(new int[] {rank}, 0, sum, 0, 1, MPI.INT, MPI.SUM);
    return sum[0];
  }

  static void groups() {
    Group all = world.Group();
    Group some = all.Incl(new int[] {3, 0});
    Group others = all.Excl(new int[] {0});
    show("incl", some);
    show("excl", others);
    show("union", Group.Union(some, others));
    show("intersection", Group.Intersection(some, others));
    show("difference", Group.Difference(others, some));
    Report.say(
        "compare groups",
        Group.Compare(all, all) == MPI.IDENT,
        Group.Compare(all, Group.Union(some, others)) == MPI.SIMILAR,
        Group.Compare(all, some) == MPI.UNEQUAL,
        MPI.GROUP_EMPTY.Size());
    Intracomm made = world.Create(some);
    if (some.Rank() != MPI.UNDEFINED) {
      Report.say("create", made.Rank(), made.Size(), sum(made));
    }
  }

  static void communicators() {
    Intracomm copy = (Intracomm) world.clone();
    Report.say(
        "clone", Comm.Compare(world, copy) == MPI.CONGRUENT, sum(copy), MPI.COMM_SELF.Size());
    Intracomm half = world.Split(rank % 2, -rank);
    Report.say("split", half.Rank(), half.Size(), sum(half), half.Test_inter());
    Intercomm both = world.Create_intercomm(half, 0, 3 - rank % 2, 9);
    int[] other = new int[1];
    both.Sendrecv(
        new int[] {rank}, 0, 1, MPI.INT, both.Rank(), 0, other, 0, 1, MPI.INT, both.Rank(), 0);
    Report.say("intercomm", both.Test_inter(), both.Size(), both.Remote_size(), other);
    copy.Free();
  }

  static void topologies() {
    int[] dims = new int[2];
    Cartcomm.Dims_create(4, dims);
    Cartcomm grid = world.Create_cart(dims, new boolean[] {true, false}, false);
    CartParms shape = grid.Get();
    Report.say("grid", shape.dims, shape.periods, shape.coords, grid.Topo_test() == MPI.CART);
    Report.say("places", grid.Coords(2), grid.Rank(new int[] {1, 1}));
    for (int axis = 0; axis < 2; axis++) {
      ShiftParms shift = grid.Shift(axis, 1);
      Report.say("shift " + axis, Math.max(shift.rank_source, -1), Math.max(shift.rank_dest, -1));
    }
    Cartcomm row = grid.Sub(new boolean[] {false, true});
    Report.say("row", row.Rank(), row.Size(), sum(row));
    Graphcomm graph =
        world.Create_graph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2}, false);
    Report.say(
        "graph",
        graph.Neighbours(rank),
        graph.Get().index,
        graph.Get().edges,
        graph.Topo_test() == MPI.GRAPH);
  }
}
