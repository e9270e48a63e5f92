package jmpi.tests.diagnosis;

import java.util.List;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Intercommunicator;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.Op;
import jmpi.PersistentRequest;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Window;

/** Each error that {@code --check} finds, or with the argument "mended" its correct twin. */
public final class Mistakes {
  private final Communicator world;
  private final boolean mended;
  private final int rank;
  private final int other;

  private Mistakes(Communicator world, boolean mended) {
    this.world = world;
    this.mended = mended;
    rank = world.rank();
    other = 1 - rank;
  }

  public static void main(String[] arguments) {
    try (Mpi mpi = Mpi.init()) {
      Mistakes program = new Mistakes(mpi.world(), arguments[0].equals("mended"));
      for (String mistake : List.of(arguments).subList(1, arguments.length)) {
        program.make(mistake);
      }
    } // closed
  }

  private void make(String mistake) {
    boolean odd = !mended && rank == world.size() - 1;
    int[] ints = new int[64];
    switch (mistake) {
      case "kind" -> {
        if (odd) {
          world.barrier(); // barrier
        } else {
          world.broadcast(1, 0); // broadcast
        }
      }
      case "root" -> world.nonblocking().broadcast(Data.of(ints), odd ? rank : 0).await(); // root
      case "operator" -> world.allReduce(1.0, odd ? Op.MAX : Op.SUM); // operator
      case "count" -> world.allReduce(Data.of(ints, 0, odd ? 5 : 4), Op.SUM); // count
      case "blocks" -> {
        long[] counts = {1, 2};
        Data mine = Data.of(new int[odd ? 3 : rank + 1]);
        world.gatherVarying(mine, Data.of(ints), counts, new long[] {0, 1}, 0); // blocks
      }
      case "types" -> types();
      case "changed" -> changed();
      case "overlap" -> overlap();
      case "window" -> window();
      case "forgotten" -> forgotten();
      case "buffered" -> buffered();
      case "legal" -> legal();
      case "revoked" -> revoked();
      case "backlog" -> backlog();
      default -> throw new IllegalArgumentException(mistake);
    }
  }

  private void types() {
    Datatype intsFirst =
        Datatype.struct(new long[] {2, 1}, new long[] {0, 8}, Datatype.INT, Datatype.DOUBLE);
    Datatype intsLast =
        Datatype.struct(new long[] {1, 2}, new long[] {0, 8}, Datatype.DOUBLE, Datatype.INT);
    Data record = Data.of(new byte[16]);
    if (rank == 0) {
      world.send(Data.of(new int[4]), 1, 1); // ints
      world.send(record.as(intsFirst, 1), 1, 2); // record
      world.send(Data.of(new long[4]), 1, 3); // longs
      return;
    }
    Data four = mended ? Data.of(new int[4]) : Data.of(new float[4]);
    Data second = record.as(mended ? intsFirst : intsLast, 1);
    Data room = mended ? Data.of(new long[4]) : Data.of(new int[4]);
    attempt(() -> world.startReceive(four, PointToPoint.ANY_SOURCE, 1).await()); // floats
    attempt(() -> world.claim(0, 2).receive(second)); // claimed
    attempt(() -> world.receive(room, 0, PointToPoint.ANY_TAG)); // too short
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
    } catch (MpiException e) {
      System.out.println(e.kind());
    }
  }

  private void changed() {
    double[] values = new double[3];
    Request request = world.startSend(Data.of(values), other, 4); // started
    world.receive(Data.of(new double[3]), other, 4);
    values[1] = mended ? 0 : 1;
    request.await(); // awaited
    values[2] = 1;
  }

  /** The columns of a matrix interleave, and do not overlap. */
  private void overlap() {
    Data matrix = Data.of(new int[16]);
    Datatype column = Datatype.vector(4, 1, 4, Datatype.INT);
    Data second = mended ? matrix.as(column, Integer.BYTES, 1) : matrix.slice(9, 4);
    Request one = world.startReceive(matrix.as(column, 1), other, 5); // column
    Request two = world.startReceive(second, other, 5); // row
    world.send(Data.of(new int[4]), other, 5);
    world.send(Data.of(new int[4]), other, 5);
    Request.awaitAll(one, two);
  }

  private void window() {
    try (Window window = Window.allocate(world, 8, 4)) {
      int[] value = {1};
      window.fence();
      window.put(Data.of(value), other, 0); // put
      value[0] = mended ? 1 : 2;
      window.fence(); // fence
      value[0] = 3;
    }
  }

  private void forgotten() {
    Data one = Data.of(new int[1]);
    if (rank == 0) {
      world.send(one, 1, 6, SendMode.BUFFERED); // unwanted
      Request request = world.startReceive(one, 1, 7); // forgotten
      if (mended) {
        request.await();
      }
    } else if (mended) {
      world.receive(one, 0, 6);
      world.send(one, 0, 7);
    }
  }

  private void buffered() {
    Data one = Data.of(new int[1]);
    if (mended) {
      world.sendReceiveInPlace(one, other, 8, other, 8);
    } else {
      world.send(one, other, 8); // send first
      world.receive(one, other, 8);
    }
  }

  /** A revocation excuses a rank from the receive and the collective that others have begun. */
  private void revoked() {
    Communicator forSend = world.duplicate();
    Communicator forBroadcast = world.duplicate();
    if (rank == 0) {
      for (Runnable call :
          List.<Runnable>of(
              () -> forSend.send(Data.of(new int[1]), 1, 0), () -> forBroadcast.broadcast(1, 0))) {
        try {
          call.run();
        } catch (MpiException e) {
          System.out.println(e.kind());
        }
      }
    } else {
      forSend.probe(0, 0);
      forSend.revoke();
      forBroadcast.revoke();
    }
    world.barrier();
  }

  /** More messages than the receiver holds at once, which closes right after the last. */
  private void backlog() {
    Data one = Data.of(new int[1]);
    int messages = 200;
    for (int i = 0; rank == 0 && i < messages; i++) {
      world.send(one, 1, 0, SendMode.BUFFERED);
    }
    world.barrier();
    for (int i = 0; rank == 1 && i < messages; i++) {
      world.receive(one, PointToPoint.ANY_SOURCE, 0);
    }
  }

  /** What is unusual and yet right. */
  private void legal() {
    Request withdrawn = world.startReceive(Data.of(new int[1]), other, 10);
    withdrawn.cancel();
    withdrawn.await();
    // The short message overtakes the long one, and each receive must still meet its own type.
    Request large = world.startReceive(Data.of(new double[1 << 17]), PointToPoint.ANY_SOURCE, 9);
    Request sent = world.startSend(Data.of(new double[1 << 17]), other, 9);
    world.sendReceive(Data.of(new int[1]), other, 9, Data.of(new int[2]), other, 9);
    Request.awaitAll(large, sent);
    world.sendReceive(Data.of(new byte[8]), other, 9, Data.of(new long[1]), other, 9);
    var future = world.startSend("text", Codec.of(String.class), other, 9).toFuture();
    world.receive(Codec.of(String.class), other, 9);
    future.join();
    int[] sum = {1};
    PersistentRequest summing = world.persistent().allReduce(Data.of(sum), Op.SUM);
    for (int i = 0; i < 2; i++) {
      summing.start();
      summing.await();
    }
    world.allGatherVarying(new int[rank]);
    world.subset(rank == 0, 0);
    Intercommunicator both = Intercommunicator.create(world.split(rank, 0), 0, world, other, 0);
    both.broadcast(Data.of(sum), rank == 0 ? Intercommunicator.ROOT : 0);
    both.merge(rank == 0).barrier();
  }
}
