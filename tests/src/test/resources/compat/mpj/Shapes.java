import java.io.Serializable;
import java.util.List;
import mpi.*;
import mpjbuf.Buffer;
import mpjbuf.BufferFactory;

/** Derived datatypes, packing and objects. */
public class Shapes {
  record Point(int x, String label) implements Serializable {}

  static Intracomm world;
  static int rank;

  public static void main(String[] args) {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    derived();
    packed();
    objects();
    MPI.Finalize();
  }

  static void show(String name, Datatype type) {
    show(name, type, 2);
  }

  static void show(String name, Datatype type, int count) {
    type.Commit();
    int[] values = new int[count * type.Size()];
    if (rank == 0) {
      world.Send(Report.ints(60, 0), 10, count, type, 1, 0);
    } else if (rank == 1) {
      world.Recv(values, 0, values.length, MPI.INT, 0, 0);
      Report.say(name, type.Size(), type.Extent(), type.Lb(), type.Ub(), values);
      world.Send(values, 0, values.length, MPI.INT, 2, 0);
    } else if (rank == 2) {
      int[] spread = new int[40];
      Status status = world.Recv(spread, 10, count, type, 1, 0);
      Report.say(name, spread, status.Get_count(type), status.Get_elements(type));
    }
  }

  static void derived() {
    Datatype pair = Datatype.Contiguous(2, MPI.INT);
    show("contiguous", pair);
    show("indexed", Datatype.Indexed(new int[] {2, 1}, new int[] {3, 0}, pair));
    show("hindexed", Datatype.Hindexed(new int[] {1, 2}, new int[] {1, 4}, MPI.INT));
    show("column", Datatype.Vector(3, 1, 4, MPI.INT), 1);
    Datatype blocks = Datatype.Hvector(2, 2, 5, pair);
    int[] values = Report.ints(10, 10 * rank);
    world.Bcast(values, 1, 1, blocks, 0);
    Report.say("blocks", blocks.Size(), blocks.Extent(), values);
  }

  static void packed() {
    int overhead = rank == 0 ? MPI.SEND_OVERHEAD : MPI.RECV_OVERHEAD;
    Buffer buffer = new Buffer(BufferFactory.create(1000 + overhead), overhead, 1000 + overhead);
    if (rank == 0) {
      int position = world.Pack(new int[] {0, 7, 8}, 1, 2, MPI.INT, buffer, 0);
      position = world.Pack(new double[] {1.5}, 0, 1, MPI.DOUBLE, buffer, position);
      world.Send(buffer, 0, position, MPI.PACKED, 1, 1);
    } else if (rank == 1) {
      world.Recv(buffer, 0, 1000, MPI.PACKED, 0, 1);
      int[] ints = new int[2];
      double[] number = new double[1];
      int position = world.Unpack(buffer, 0, ints, 0, 2, MPI.INT);
      world.Unpack(buffer, position, number, 0, 1, MPI.DOUBLE);
      Report.say("packed", ints, number);
    }
    BufferFactory.destroy(buffer.getStaticBuffer());
  }

  static void objects() {
    int next = (rank + 1) % 4;
    int previous = (rank + 3) % 4;
    Object[] got = new Object[5];
    Request receive = world.Irecv(got, 1, 4, MPI.OBJECT, previous, 2);
    Object[] sent = {"unsent", new Point(rank, "p"), List.of(rank, 2), new int[] {rank}};
    world.Send(sent, 1, 3, MPI.OBJECT, next, 2);
    Status status = receive.Wait();
    Report.say("objects", got, status.source, status.Get_count(MPI.OBJECT));

    int[][] rows = rank == 0 ? new int[][] {{1}, {2, 2}, {}, {4, 4, 4}} : new int[4][];
    int[][] row = new int[1][];
    world.Scatter(rows, 0, 1, MPI.OBJECT, row, 0, 1, MPI.OBJECT, 0);
    Report.say("rows", (Object) row);
    String[] names = new String[4];
    world.Allgather(new String[] {"n".repeat(rank + 1)}, 0, 1, MPI.OBJECT, names, 0, 1, MPI.OBJECT);
    Report.say("names", (Object) names);
    Point[] points = {new Point(rank, "own"), new Point(rank, "shared")};
    world.Bcast(points, 1, 1, MPI.OBJECT, 3);
    Report.say("point", (Object) points);
    Point[] all = new Point[4];
    world.Gather(points, 0, 1, MPI.OBJECT, all, 0, 1, MPI.OBJECT, 0);
    if (rank == 0) {
      Report.say("points", (Object) all);
    }
    String[] letters = {rank + "a", rank + "b", rank + "c", rank + "d"};
    world.Alltoall(letters, 0, 1, MPI.OBJECT, names, 0, 1, MPI.OBJECT);
    Report.say("letters", (Object) names);
    String[] ends = new String[2];
    world.Sendrecv(
        letters,
        0,
        1,
        Datatype.Vector(2, 1, 3, MPI.OBJECT),
        next,
        3,
        ends,
        0,
        2,
        MPI.OBJECT,
        previous,
        3);
    Report.say("strided objects", (Object) ends);
  }
}
