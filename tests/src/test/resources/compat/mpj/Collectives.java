import mpi.*;

/** Every collective on four ranks, with predefined operators and one of the program's own. */
public class Collectives {
  static final int[] COUNTS = {1, 2, 0, 3};
  static final int[] PLACES = {7, 0, 2, 3};
  static Intracomm world;
  static int rank;

  public static void main(String[] args) {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    move();
    moveVarying();
    reduce();
    oneArrayAsBothBuffers();
    MPI.Finalize();
  }

  static void move() {
    int[] shared = Report.ints(4, 10 * rank);
    world.Bcast(shared, 1, 2, MPI.INT, 2);
    Report.say("bcast", shared);
    int[] all = new int[8];
    world.Gather(Report.ints(2, 10 * rank), 0, 2, MPI.INT, all, 0, 2, MPI.INT, 1);
    if (rank == 1) {
      Report.say("gather", all);
    }
    int[] mine = new int[2];
    world.Scatter(Report.ints(8, 50), 0, 2, MPI.INT, mine, 0, 2, MPI.INT, 0);
    Report.say("scatter", mine);
    world.Allgather(mine, 0, 2, MPI.INT, all, 0, 2, MPI.INT);
    Report.say("allgather", all);
    world.Alltoall(Report.ints(8, 10 * rank), 0, 2, MPI.INT, all, 0, 2, MPI.INT);
    Report.say("alltoall", all);
  }

  static void moveVarying() {
    int[] all = new int[8];
    int[] own = Report.ints(3, 10 * rank + 1);
    world.Gatherv(own, 0, COUNTS[rank], MPI.INT, all, 0, COUNTS, PLACES, MPI.INT, 0);
    if (rank == 0) {
      Report.say("gatherv", all);
    }
    int[] mine = new int[3];
    world.Scatterv(
        Report.ints(8, 70), 0, COUNTS, PLACES, MPI.INT, mine, 0, COUNTS[rank], MPI.INT, 0);
    Report.say("scatterv", mine);
    all = new int[6];
    world.Allgatherv(
        own, 0, COUNTS[rank], MPI.INT, all, 0, COUNTS, new int[] {0, 1, 3, 3}, MPI.INT);
    Report.say("allgatherv", all);
    int each = COUNTS[rank];
    all = new int[12];
    world.Alltoallv(
        Report.ints(8, 10 * rank),
        0,
        COUNTS,
        PLACES,
        MPI.INT,
        all,
        0,
        new int[] {each, each, each, each},
        new int[] {0, 3, 6, 9},
        MPI.INT);
    Report.say("alltoallv", all);
  }

  static void reduce() {
    Op[] ops = {MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX, MPI.BAND};
    for (int i = 0; i < ops.length; i++) {
      int[] result = new int[2];
      world.Allreduce(new int[] {rank + 1, 12 - rank}, 0, result, 0, 2, MPI.INT, ops[i]);
      Report.say("allreduce " + i, result);
    }
    Op[] logical = {MPI.LAND, MPI.LOR, MPI.LXOR};
    for (int i = 0; i < logical.length; i++) {
      boolean[] result = new boolean[2];
      world.Allreduce(new boolean[] {true, rank == 2}, 0, result, 0, 2, MPI.BOOLEAN, logical[i]);
      Report.say("logical " + i, result);
    }
    double[] sum = new double[1];
    world.Reduce(new double[] {0.5 * rank}, 0, sum, 0, 1, MPI.DOUBLE, MPI.SUM, 3);
    if (rank == 3) {
      Report.say("reduce", sum);
    }
    double[] greatest = new double[2];
    world.Allreduce(new double[] {rank % 3, rank}, 0, greatest, 0, 1, MPI.DOUBLE2, MPI.MAXLOC);
    int[] least = new int[2];
    world.Allreduce(new int[] {(rank + 1) % 2, rank}, 0, least, 0, 1, MPI.INT2, MPI.MINLOC);
    Report.say("locations", greatest, least);
    int[] prefix = new int[2];
    world.Scan(Report.ints(2, rank), 0, prefix, 0, 2, MPI.INT, MPI.SUM);
    Report.say("scan", prefix);
    int[] magnitude = new int[2];
    Op farthest = new Op(new Farthest(), true);
    world.Allreduce(new int[] {1 - rank, rank}, 0, magnitude, 0, 2, MPI.INT, farthest);
    Report.say("own operator", magnitude);
  }

  static void oneArrayAsBothBuffers() {
    int[] values = {rank, 1};
    world.Allreduce(values, 0, values, 0, 2, MPI.INT, MPI.SUM);
    Report.say("same allreduce", values);
    int[] all = Report.ints(8, 10 * rank);
    world.Scatter(all, 0, 2, MPI.INT, all, 0, 2, MPI.INT, 0);
    Report.say("same scatter", all[0], all[1]);
    all[0] += 100;
    world.Gather(all, 0, 2, MPI.INT, all, 0, 2, MPI.INT, 0);
    if (rank == 0) {
      Report.say("same gather", all);
    }
  }

  static class Farthest extends User_function {
    @Override
    public void Call(Object in, int inOffset, Object out, int outOffset, int count, Datatype type) {
      for (int i = 0; i < count; i++) {
        int value = ((int[]) in)[inOffset + i];
        if (Math.abs(value) > Math.abs(((int[]) out)[outOffset + i])) {
          ((int[]) out)[outOffset + i] = value;
        }
      }
    }
  }
}
