import java.io.File;
import java.lang.reflect.Array;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.Type;
import mpjdev.MPJDev;

/** What programs for MPJ Express do and no specification allows, on two ranks. */
public class Habits {
  private static final Intracomm WORLD = MPI.COMM_WORLD;

  public static void main(String[] args) throws Exception {
    URLClassLoader loader = (URLClassLoader) Thread.currentThread().getContextClassLoader();
    say("listed", new File(loader.getURLs()[1].toURI()));
    File home = new File(Habits.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    say("located", home);
    for (int round = 0; round < 3; round++) {
      MPI.Init(args);
      MPI.Finalize();
    }
    say("initialized", MPI.Initialized());
    if (MPI.Init(args).length > 0) {
      System.exit(9); // Under -dev multicore, a class with this call is rewritten.
    }
    emptyStruct();
    sections();
    countAfterProbe();
    sendFromTheArrayOfAPendingReceive();
    Thread main = Thread.currentThread();
    new Thread(() -> sumAfter(main)).start();
    MPI.Finalize();
  }

  private static void say(String what, Object... values) {
    System.out.println(what + " " + Arrays.deepToString(values));
  }

  private static int other() {
    return 1 - WORLD.Rank();
  }

  private static void emptyStruct() {
    Datatype none = Datatype.Struct(new int[0], new int[0], new Datatype[0]);
    double[] kept = {1.5};
    WORLD.Sendrecv(new long[] {7}, 0, 2, none, other(), 0, kept, 0, 2, none, other(), 0);
    say("kept", kept[0]);
  }

  private static void sections() throws BufferException {
    Buffer out = new Buffer(8);
    out.putSectionHeader(Type.SHORT);
    out.write(new short[] {1, 2, 3}, 1, 2);
    out.gather(new short[] {4, 5, 6}, 1, 1, new int[] {0, 2});
    out.putSectionHeader(Type.OBJECT);
    out.write(new String[] {"a", null, "c"}, 0, 3);
    out.putSectionHeader(Type.DOUBLE_DYNAMIC);
    out.strGather(new double[] {0, 1, 2, 3, 4, 5, 6}, 1, 2, 0, 2, new int[] {2, 2, 4, 1});
    out.commit();
    MPJDev.WORLD.send(out, other(), 0, true);

    Buffer in = new Buffer(8);
    WORLD.Recv(in, 0, 8, MPI.PACKED, other(), 0);
    in.commit();
    short[] shorts = new short[3];
    Object[] objects = new Object[3];
    double[] doubles = new double[4];
    boolean isShort = in.getSectionHeader() == Type.SHORT;
    in.read(shorts, 0, in.getSectionSize());
    in.getSectionHeader();
    in.read(objects, 2, 1);
    in.scatter(objects, 2, 0, new int[] {1, 0});
    in.getSectionHeader();
    try {
      in.read(shorts, 0, 1);
    } catch (BufferException e) {
      say("refused", e.getMessage());
    }
    in.strScatter(doubles, 3, 1, 0, 1, new int[] {4, -1});
    say("sections", isShort, shorts, objects, doubles);
  }

  private static void countAfterProbe() {
    Object[][] messages = {
      {new double[3], MPI.DOUBLE}, {new boolean[20], MPI.BOOLEAN}, {new String[5], MPI.OBJECT}
    };
    int[] counts = new int[messages.length];
    for (int i = 0; i < messages.length; i++) {
      Object array = messages[i][0];
      Datatype type = (Datatype) messages[i][1];
      Request sent = WORLD.Issend(array, 0, Array.getLength(array), type, other(), 0);
      counts[i] = WORLD.Probe(other(), 0).count;
      WORLD.Recv(array, 0, counts[i], type, other(), 0);
      sent.Wait();
    }
    say("probed", counts);
  }

  private static void sendFromTheArrayOfAPendingReceive() {
    int[] cells = new int[100_000];
    Arrays.fill(cells, WORLD.Rank());
    Request receive = WORLD.Irecv(cells, 0, cells.length, MPI.INT, other(), 0);
    if (WORLD.Rank() == 1) {
      WORLD.Barrier();
    }
    WORLD.Send(cells, 0, cells.length, MPI.INT, other(), 0);
    if (WORLD.Rank() == 0) {
      WORLD.Barrier();
    }
    receive.Wait();
    say("swapped", Arrays.stream(cells).boxed().distinct().toList().equals(List.of(other())));
  }

  private static void sumAfter(Thread main) {
    int[] sum = {WORLD.Rank() + 20};
    WORLD.Barrier(); // While main is in Finalize.
    try {
      main.join(200); // Under -dev multicore, main's thread waits for this one.
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    WORLD.Allreduce(sum, 0, sum, 0, 1, MPI.INT, MPI.SUM);
    say("late", sum[0]);
  }
}
