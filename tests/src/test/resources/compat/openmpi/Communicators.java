import mpi.*;

/** Groups, new communicators, intercommunicators and topologies. */
final class Communicators {
  final Intracomm world = MPI.COMM_WORLD;
  final int rank = world.getRank();

  Communicators() throws MPIException {}

  void check() throws MPIException {
    duplicatesInherit();
    outsidersGetNullCommunicators();
    intercommunicators();
    grids();
    graphs();
  }

  void duplicatesInherit() throws MPIException {
    int key = Comm.createKeyval();
    int[] value = {4};
    world.setAttr(key, value);
    value[0] = 5;
    Intracomm copy = world.iDup();
    copy.getRequest().waitFor();
    Check.equal("attribute", copy.getAttr(key), new int[] {4});
    Check.equal("compare", Comm.compare(world, copy), MPI.CONGRUENT);
    Check.equal("reversed", Comm.compare(world, copy.split(0, -rank)), MPI.SIMILAR);
    copy.free();
    Check.fails("freed", MPI.ERR_COMM, copy::barrier);
  }

  void outsidersGetNullCommunicators() throws MPIException {
    Group odd = world.getGroup().rangeIncl(new int[][] {{3, 0, -2}});
    int[] ranks = Group.translateRanks(world.getGroup(), Check.ints(0, 1, 3), odd);
    Check.equal("translate", ranks, Check.ints(MPI.UNDEFINED, 1, 0));
    Check.equal("create", world.create(odd).isNull(), rank % 2 == 0);
    Check.equal("create among", world.createGroup(odd, 3).isNull(), rank % 2 == 0);
    Check.equal("split", world.split(rank == 1 ? MPI.UNDEFINED : 0, 0).isNull(), rank == 1);
    Check.equal("host", world.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL).getSize(), 4);
  }

  void intercommunicators() throws MPIException {
    boolean alone = rank == 3;
    Intercomm both =
        world.createIntercomm(world.split(alone ? 1 : 0, 0), 0, alone ? 0 : 3, 4).dup();
    Check.equal(
        "sizes",
        Check.ints(both.getSize(), both.getRemoteSize()),
        alone ? Check.ints(1, 3) : Check.ints(3, 1));
    int[] got = new int[3];
    both.gather(Check.ints(rank + 1), 1, MPI.INT, got, 1, MPI.INT, alone ? MPI.ROOT : 0);
    Check.equal("gather", got, alone ? Check.ints(1, 2, 3) : new int[3]);
    int[] value = {rank};
    both.bcast(value, 1, MPI.INT, alone ? 1 : rank == 1 ? MPI.ROOT : MPI.PROC_NULL);
    Check.equal("broadcast", value[0], alone ? 1 : rank);
    both.allReduce(Check.ints(rank + 1), value, 1, MPI.INT, MPI.SUM);
    Check.equal("the other side's sum", value[0], alone ? 6 : 4);
    Check.equal("merge", both.merge(!alone).getRank(), (rank + 1) % 4);
  }

  void grids() throws MPIException {
    int[] dims = new int[2];
    CartComm.createDims(4, dims);
    Check.fails("no such grid", MPI.ERR_DIMS, () -> CartComm.createDims(7, Check.ints(0, 3)));
    CartComm grid = world.createCart(dims, new boolean[] {false, true}, false).dup();
    Check.equal("kind", grid.getTopology(), MPI.CART);
    Check.equal("coordinates", grid.getCoords(rank), Check.ints(rank / 2, rank % 2));
    Check.equal("edge", grid.shift(0, 1).getRankDest(), rank < 2 ? rank + 2 : MPI.PROC_NULL);
    Check.equal("row", grid.sub(new boolean[] {false, true}).getTopo().getCoord(0), rank % 2);
    int[] around = {-1, -1, -1, -1};
    grid.neighborAllGather(Check.ints(rank), 1, MPI.INT, around, 1, MPI.INT);
    Check.equal(
        "neighbours",
        around,
        Check.ints(rank < 2 ? -1 : rank - 2, rank < 2 ? rank + 2 : -1, rank ^ 1, rank ^ 1));
  }

  void graphs() throws MPIException {
    GraphComm star = world.createGraph(Check.ints(2, 3, 4), Check.ints(1, 2, 0, 0), false);
    Check.equal("outside the graph", star.isNull(), rank == 3);
    if (rank < 3) {
      Check.equal("neighbours", star.getNeighbors(0), Check.ints(1, 2));
      Check.equal("edges", star.getDims().getEdgeCount(), 4);
    }
    GraphComm ring =
        world.createDistGraph(
            Check.ints(rank),
            Check.ints(1),
            Check.ints((rank + 1) % 4, -9),
            Check.ints(rank + 5, -9),
            MPI.INFO_NULL,
            false);
    DistGraphNeighbors near = ring.getDistGraphNeighbors();
    int previous = (rank + 3) % 4;
    Check.equal(
        "edge in",
        Check.ints(near.getSource(0), near.getSourceWeight(0)),
        Check.ints(previous, previous + 5));
    int[] got = new int[2];
    int[] one = {1};
    ring.iNeighborAllToAllv(Check.ints(0, rank), one, one, MPI.INT, got, one, one, MPI.INT)
        .waitFor();
    Check.equal("along the ring", got, Check.ints(0, previous));
  }
}
