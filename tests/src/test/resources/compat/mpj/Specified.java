import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import mpi.*;

/** What MPJ Express gets wrong or lacks, checked against mpiJava 1.2 and MPI. For four ranks. */
public class Specified {
  static Intracomm world;
  static int rank;

  public static void main(String[] args) {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    offsets();
    datatypes();
    outsiders();
    operators();
    objects();
    errors();
    swapThroughOneArray();
    Report.say("checked");
    MPI.Finalize();
  }

  static void swapThroughOneArray() {
    int[] x = {rank};
    if (rank % 2 == 1) {
      world.Probe(rank ^ 1, 77);
    }
    Request receive = world.Irecv(x, 0, 1, MPI.INT, rank ^ 1, 77);
    world.Isend(x, 0, 1, MPI.INT, rank ^ 1, 77);
    receive.Wait();
    expect("swapped", x[0], rank ^ 1);
  }

  static void expect(String what, Object found, Object expected) {
    if (!Objects.deepEquals(found, expected)) {
      throw new AssertionError(what + ": " + Arrays.deepToString(new Object[] {found, expected}));
    }
  }

  static void refused(String part, Runnable call) {
    try {
      call.run();
    } catch (MPIException e) {
      expect(e.getMessage(), e.getMessage().contains(part), true);
      return;
    }
    throw new AssertionError("no error about " + part);
  }

  static void offsets() {
    int[] all = new int[6];
    world.Gather(new int[] {-1, rank + 1}, 1, 1, MPI.INT, rank == 2 ? all : null, 2, 1, MPI.INT, 2);
    expect("gather", all, rank == 2 ? new int[] {0, 0, 1, 2, 3, 4} : new int[6]);
    int[] share = new int[3];
    int[] counts = {2, 1, 0, 1};
    world.Reduce_scatter(Report.ints(5, 0), 1, share, 1, counts, MPI.INT, MPI.SUM);
    expect("shares", share, new int[][] {{0, 4, 8}, {0, 12, 0}, {0, 0, 0}, {0, 16, 0}}[rank]);
    int[] same = Report.ints(4, 10 * rank);
    world.Alltoall(same, 0, 1, MPI.INT, same, 0, 1, MPI.INT);
    expect("all to all in one array", same, new int[] {rank, 10 + rank, 20 + rank, 30 + rank});
    double[] large = new double[16_000];
    world.Send(large, 0, large.length, MPI.DOUBLE, (rank + 1) % 4, 0);
    world.Recv(large, 0, large.length, MPI.DOUBLE, MPI.ANY_SOURCE, 0);
  }

  static int[] picked(Datatype type, int count) {
    int[] values = new int[count * type.Size()];
    byte[] packed = new byte[world.Pack_size(count, type)];
    world.Pack(Report.ints(40, 0), 10, count, type, packed, 0);
    world.Unpack(packed, 0, values, 0, values.length, MPI.INT);
    return values;
  }

  static void datatypes() {
    expect(
        "vector",
        picked(Datatype.Vector(2, 2, 3, MPI.INT), 2),
        new int[] {10, 11, 13, 14, 15, 16, 18, 19});
    expect("backwards", picked(Datatype.Vector(3, 1, -2, MPI.INT), 1), new int[] {10, 8, 6});
    Datatype[] marked = {MPI.LB, MPI.INT, MPI.UB};
    Datatype padded = Datatype.Struct(new int[] {1, 1, 1}, new int[] {-2, 0, 3}, marked);
    expect("bounds", new int[] {padded.Lb(), padded.Ub(), padded.Extent()}, new int[] {-2, 3, 5});
    expect("padded", picked(Datatype.Contiguous(2, padded), 2), new int[] {10, 15, 20, 25});
  }

  static void outsiders() {
    expect("split", world.Split(rank == 0 ? MPI.UNDEFINED : 5, 0) == null, rank == 0);
    expect(
        "create",
        world.Create(world.Group().Range_incl(new int[][] {{3, 0, -2}})) == null,
        rank % 2 == 0);
    Cartcomm line = world.Create_cart(new int[] {3}, new boolean[1], false);
    expect("grid", line == null, rank == 3);
    if (rank == 0) {
      int edge = line.Shift(0, 1).rank_source;
      expect("edge", edge, MPI.PROC_NULL);
      expect("nobody", line.Recv(new String[1], 0, 1, MPI.OBJECT, edge, 0).source, MPI.PROC_NULL);
    }
    int[] dims = {0, 3, 0};
    Cartcomm.Dims_create(24, dims);
    expect("dims", dims, new int[] {4, 3, 2});
    Intercomm both = world.Create_intercomm(world.Split(rank / 2, 0), 0, rank < 2 ? 2 : 0, 1);
    expect("merge", both.Merge(rank < 2).Rank(), (rank + 2) % 4);
    Request never = world.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, 99);
    never.Cancel();
    expect("cancel", never.Wait().Test_cancelled(), true);
    expect("none active", Request.Waitany(new Request[] {never, null}).index, MPI.UNDEFINED);
  }

  static void operators() {
    int[] bits = new int[2];
    world.Allreduce(new int[] {rank + 1}, 0, bits, 0, 1, MPI.INT, MPI.BOR);
    world.Allreduce(new int[] {rank + 1}, 0, bits, 1, 1, MPI.INT, MPI.BXOR);
    expect("or, xor", bits, new int[] {7, 4});
    Op join =
        new Op(
            new User_function() {
              @Override
              public void Call(Object in, int from, Object out, int to, int count, Datatype type) {
                if (in instanceof String[] words) {
                  ((String[]) out)[to] = words[from] + ((String[]) out)[to];
                } else {
                  ((int[]) out)[to] = Integer.parseInt("" + ((int[]) in)[from] + ((int[]) out)[to]);
                }
              }
            },
            false);
    int[] digits = {rank + 1};
    world.Allreduce(digits, 0, digits, 0, 1, MPI.INT, join);
    expect("rank order", digits[0], 1234);
    String[] word = new String[1];
    world.Scan(new String[] {"abcd".substring(rank, rank + 1)}, 0, word, 0, 1, MPI.OBJECT, join);
    expect("objects in rank order", word[0], "abcd".substring(0, rank + 1));
  }

  record Link(Link next) implements Serializable {}

  static void objects() {
    world.Send(new String[] {"a", "b".repeat(300_000), "c"}, 0, 3, MPI.OBJECT, rank, 1);
    String[] got = new String[world.Probe(rank, 1).Get_count(MPI.OBJECT)];
    world.Recv(got, 0, got.length, MPI.OBJECT, rank, 1);
    expect("probed objects", got[2], "c");

    Link chain = null;
    for (int i = 0; i < 600; i++) {
      chain = new Link(chain);
    }
    world.Send(new Link[] {chain}, 0, 1, MPI.OBJECT, rank, 2);
    refused("nested over 500 deep", () -> world.Recv(new Link[1], 0, 1, MPI.OBJECT, rank, 2));
    world.Send(
        new Object[] {java.util.Collections.nCopies(1 << 30, "")}, 0, 1, MPI.OBJECT, rank, 3);
    refused("longer than its message", () -> world.Recv(new Object[1], 0, 1, MPI.OBJECT, rank, 3));
    refused(
        "NotSerializable",
        () -> world.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, rank, 4));
    world.Send(new int[4], 0, 4, MPI.INT, rank, 5);
    refused("holds int", () -> world.Recv(got, 0, 1, MPI.OBJECT, rank, 5));
    world.Send(new byte[16], 0, 16, MPI.BYTE, rank, 5);
    refused("matched a message of primitives", () -> world.Recv(got, 0, 1, MPI.OBJECT, rank, 5));
    world.Send(new Object[4], 0, 4, MPI.OBJECT, rank, 5);
    refused("MPI.OBJECT", () -> world.Recv(new int[8], 0, 8, MPI.INT, rank, 5));
  }

  static void errors() {
    refused(
        "needs a buffer of type int[], not double[]",
        () -> world.Send(new double[1], 0, 1, MPI.INT, 0, 6));
    refused("do not fit", () -> world.Send(new int[2], 1, 2, MPI.INT, 0, 6));
    refused("4", () -> world.Send(new int[1], 0, 1, MPI.INT, 4, 6));
    world.Send(new int[2], 0, 2, MPI.INT, rank, 7);
    refused("tag 7", () -> world.Recv(new int[1], 0, 1, MPI.INT, rank, 7));
  }
}
