import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.*;

/** Point-to-point calls, requests, and the habits that programs rely on. */
public class Messages {
  static Intracomm world;
  static int rank;
  static int next;
  static int previous;

  public static void main(String[] args) {
    int given = args.length;
    String[] own = MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    next = (rank + 1) % world.Size();
    previous = (rank + world.Size() - 1) % world.Size();
    Report.say("arguments", given, args[0], args[1], own, MPI.Initialized());
    Report.say("constants", MPI.ANY_SOURCE, MPI.ANY_TAG, MPI.PROC_NULL, MPI.UNDEFINED, MPI.CART);
    primitives();
    modes();
    probes();
    requests();
    habits();
    MPI.Finalize();
  }

  static void pass(Object sent, Object received, Datatype type) {
    Status status = world.Sendrecv(sent, 1, 2, type, next, 1, received, 2, 2, type, previous, 1);
    Report.say(
        "sendrecv " + type.baseType, received, status.source, status.tag, status.Get_count(type));
  }

  static void primitives() {
    pass(new byte[] {0, (byte) rank, -1}, new byte[4], MPI.BYTE);
    pass(new char[] {'a', (char) ('k' + rank), 'z'}, "....".toCharArray(), MPI.CHAR);
    pass(new short[] {0, (short) rank, -300}, new short[4], MPI.SHORT);
    pass(new boolean[] {false, rank % 2 == 0, true}, new boolean[4], MPI.BOOLEAN);
    pass(new int[] {0, rank, 1 << 30}, new int[4], MPI.INT);
    pass(new long[] {0, rank, 1L << 60}, new long[4], MPI.LONG);
    pass(new float[] {0, rank, 0.5f}, new float[4], MPI.FLOAT);
    pass(new double[] {0, rank, -0.25}, new double[4], MPI.DOUBLE);
    int[] both = Report.ints(3, 10 * rank);
    world.Sendrecv_replace(both, 1, 2, MPI.INT, next, 2, previous, 2);
    Report.say("replace", both);
  }

  static void modes() {
    int[] got = new int[4];
    Request[] receives = new Request[4];
    for (int i = 0; i < 4; i++) {
      receives[i] = world.Irecv(got, i, 1, MPI.INT, previous, 10 + i);
    }
    world.Barrier();
    int[] values = Report.ints(4, 100 * rank);
    world.Send(values, 0, 1, MPI.INT, next, 10);
    world.Ssend(values, 1, 1, MPI.INT, next, 11);
    world.Rsend(values, 2, 1, MPI.INT, next, 12);
    world.Issend(values, 3, 1, MPI.INT, next, 13).Wait();
    Status[] statuses = Request.Waitall(receives);
    Report.say("modes", got, statuses[3].tag, statuses[3].source, receives[0].Is_null());
    if (rank == 0) {
      MPI.Buffer_attach(ByteBuffer.allocateDirect(1000 + MPI.BSEND_OVERHEAD));
      world.Bsend(values, 1, 3, MPI.INT, 1, 14);
      MPI.Buffer_detach();
    } else if (rank == 1) {
      world.Recv(got, 0, 4, MPI.INT, 0, 14);
      Report.say("buffered", got);
    }
  }

  static void probes() {
    world.Barrier();
    Report.say("nothing waiting", world.Iprobe(MPI.ANY_SOURCE, 20) == null);
    world.Barrier();
    Request sent = world.Isend(new double[rank + 1], 0, rank + 1, MPI.DOUBLE, next, 20);
    Status probed = world.Probe(previous, 20);
    int count = probed.Get_count(MPI.DOUBLE);
    mpjdev.Status status = world.Recv(new double[9], 0, 9, MPI.DOUBLE, MPI.ANY_SOURCE, 20);
    sent.Wait();
    Report.say(
        "probe", probed.source, probed.tag, count, status.source, status.count, status.numEls);
  }

  static void requests() {
    int[] got = new int[2];
    Request[] two = {
      world.Irecv(got, 0, 1, MPI.INT, previous, 30), world.Irecv(got, 1, 1, MPI.INT, previous, 31)
    };
    Report.say(
        "too early",
        two[0].Test() == null,
        Request.Testany(two) == null,
        Request.Testsome(two).length);
    world.Barrier();
    world.Send(new int[] {rank}, 0, 1, MPI.INT, next, 31);
    Status any = Request.Waitany(two);
    Report.say("any", any.index, any.tag, two[0].Is_null(), two[1].Is_null());
    world.Barrier();
    world.Send(new int[] {-rank}, 0, 1, MPI.INT, next, 30);
    Status[] some = Request.Waitsome(two);
    Report.say("some", some.length, some[0].index, got);

    int[] out = new int[1];
    Prequest[] pair = {
      world.Recv_init(got, 0, 1, MPI.INT, previous, 32),
      world.Send_init(out, 0, 1, MPI.INT, next, 32)
    };
    for (int round = 0; round < 3; round++) {
      out[0] = 10 * round + rank;
      Prequest.Startall(pair);
      Request.Waitall(pair);
      Report.say("persistent " + round, got[0]);
    }
  }

  static void habits() {
    int[] large = new int[100_000];
    Arrays.fill(large, rank);
    world.Isend(large, 0, large.length, MPI.INT, next, 40);
    Arrays.fill(large, -1);
    world.Barrier();
    world.Recv(large, 0, large.length, MPI.INT, previous, 40);
    Report.say("isend copies and needs no wait", large[0], large[large.length - 1]);

    int[] same = {rank};
    world.Sendrecv(same, 0, 1, MPI.INT, next, 41, same, 0, 1, MPI.INT, previous, 41);
    Report.say("one array both ways", same);
  }
}
