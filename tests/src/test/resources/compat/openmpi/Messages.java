import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import mpi.*;

/** Buffers, datatypes, requests and statuses. */
final class Messages {
  final Comm world = MPI.COMM_WORLD;
  final int rank = world.getRank();
  final int next = (rank + 1) % 4;
  final int previous = (rank + 3) % 4;

  Messages() throws MPIException {}

  void check() throws MPIException {
    buffersAreAddressedFromZeroAndNeverMove();
    oneBufferServesCallsOfOtherCountsAndTypes();
    arraysWorkInNonblockingCalls();
    structsTravel();
    typesCountInPrimitives();
    requestsBecomeNullOrInactive();
    bytesMayEndAnywhereInAStruct();
    claimedMessagesArrive();
    errorsHaveTheirClasses();
  }

  void buffersAreAddressedFromZeroAndNeverMove() throws MPIException {
    IntBuffer out = Check.direct(rank, 7, 8).position(2);
    IntBuffer in = Check.direct(0, 0, 0, 0).position(1).limit(2);
    Status status = world.sendRecv(out, 3, MPI.INT, next, 1, in, 4, MPI.INT, MPI.ANY_SOURCE, 1);
    Check.equal("contents", Check.contents(in), Check.ints(previous, 7, 8, 0));
    Check.equal(
        "positions", Check.ints(out.position(), in.position(), in.limit()), Check.ints(2, 1, 2));
    Check.equal(
        "status",
        Check.ints(status.getSource(), status.getCount(MPI.INT)),
        Check.ints(previous, 3));
    Check.equal("odd count", status.getCount(MPI.DOUBLE), MPI.UNDEFINED);
    int[] array = {1, 2, rank};
    world.sendRecvReplace(MPI.slice(array, 2), 1, MPI.INT, next, 2, previous, 2);
    Check.equal("slice", array, Check.ints(1, 2, previous));
    Check.equal(
        "nobody", world.recv(null, 0, MPI.INT, MPI.PROC_NULL, 0).getSource(), MPI.PROC_NULL);
  }

  void oneBufferServesCallsOfOtherCountsAndTypes() throws MPIException {
    ByteBuffer out = MPI.newByteBuffer(8 * 5000);
    ByteBuffer in = MPI.newByteBuffer(8 * 5000);
    int call = 0;
    for (int count : new int[] {2, 4098, 2}) {
      for (Datatype type : new Datatype[] {MPI.INT, MPI.LONG, MPI.INT}) {
        out.putInt(0, ++call);
        Status status = world.sendRecv(out, count, type, next, 9, in, count, type, previous, 9);
        Check.equal(
            "contents and length",
            Check.ints(in.getInt(0), status.getCount(MPI.BYTE)),
            Check.ints(call, count * (type == MPI.INT ? 4 : 8)));
      }
    }
  }

  void arraysWorkInNonblockingCalls() throws MPIException {
    boolean[] got = new boolean[2];
    Request.waitAll(
        new Request[] {
          world.iRecv(got, 2, MPI.BOOLEAN, previous, 3),
          world.isSend(new boolean[] {true, rank == 0}, 2, MPI.BOOLEAN, next, 3)
        });
    Check.equal("booleans", got, new boolean[] {true, rank == 1});
  }

  static final class Particle extends Struct {
    final int id = addShort();
    final int position = setOffset(8).addDouble(2);
    final int nearest = addStruct(MPI.int2);

    Particle() throws MPIException {}

    @Override
    protected Fields newData() {
      return new Fields();
    }

    final class Fields extends Data {
      void set(int number) {
        putShort(id, (short) number);
        putDouble(position, 1, number / 2.0);
        this.<Int2, Int2.Data>getData(MPI.int2, nearest).putIndex(-number);
      }

      String show() {
        Int2.Data pair = getData(MPI.int2, nearest);
        return getShort(id) + " " + getDouble(position, 1) + " " + pair.getIndex();
      }
    }
  }

  void structsTravel() throws MPIException {
    Particle particle = new Particle();
    Check.equal("extent", particle.getExtent(), 32);
    ByteBuffer out = MPI.newByteBuffer(64);
    particle.<Particle.Fields>getData(out, 1).set(5);
    byte[] in = new byte[64];
    Status status =
        world.sendRecv(out, 2, particle.getType(), next, 4, in, 2, particle.getType(), previous, 4);
    Check.equal("fields", particle.<Particle.Fields>getData(in, 1).show(), "5 2.5 -5");
    Check.equal("primitives", status.getElements(particle.getType()), 10);
  }

  void typesCountInPrimitives() throws MPIException {
    Datatype column = Datatype.createResized(Datatype.createVector(2, 1, 3, MPI.INT), 0, 4);
    Check.equal(
        "sizes",
        Check.ints(column.getSize(), column.getExtent(), column.getTrueExtent()),
        Check.ints(2, 1, 4));
    byte[] packed = new byte[world.packSize(3, column)];
    Check.equal("position", world.pack(Check.ints(1, 2, 3, 4, 5, 6), 3, column, packed, 0), 24);
    int[] transposed = new int[6];
    world.unpack(packed, 0, transposed, 6, MPI.INT);
    Check.equal("transposed", transposed, Check.ints(1, 4, 2, 5, 3, 6));
    Datatype backwards = Datatype.createVector(3, 1, -1, MPI.INT);
    world.pack(MPI.slice(MPI.slice(Check.direct(1, 2, 3, 4), 1), 1), 1, backwards, packed, 0);
    world.unpack(packed, 0, transposed, 3, MPI.INT);
    Check.equal("back from a slice's start", transposed, Check.ints(3, 2, 1, 5, 3, 6));
    column.free();
    Check.fails("freed type", MPI.ERR_TYPE, () -> world.send(transposed, 1, column, rank, 0));
  }

  void requestsBecomeNullOrInactive() throws MPIException {
    IntBuffer got = Check.direct(0);
    Prequest receive = world.recvInit(got, 1, MPI.INT, rank, 5);
    Request[] requests = {MPI.REQUEST_NULL, receive};
    Check.equal("none active", Request.waitAny(requests), MPI.UNDEFINED);
    Check.equal("none active", Request.waitSome(requests), null);
    for (int round = 1; round <= 2; round++) {
      receive.start();
      Check.equal("too early", Request.testAnyStatus(requests), null);
      Request send = world.ibSend(Check.direct(round), 1, MPI.INT, rank, 5);
      while (receive.getStatus() == null) {
        Thread.yield();
      }
      Check.equal("still to be waited for", Request.waitAnyStatus(requests).getIndex(), 1);
      Check.equal("a buffered send", Request.waitSome(new Request[] {send}), Check.ints(0));
      Check.equal(
          "after",
          new Object[] {got.get(0), receive.isNull(), send.isNull()},
          new Object[] {round, false, true});
    }
    receive.start();
    receive.cancel();
    Check.equal("cancelled", receive.waitStatus().isCancelled(), true);
    try (Arena arena = Arena.ofConfined()) {
      Request forgotten = world.iRecv(arena.allocate(4).asByteBuffer(), 4, MPI.BYTE, rank, 55);
      forgotten.cancel();
      forgotten.free();
      Check.equal("freed", forgotten.isNull(), true);
    }
  }

  void bytesMayEndAnywhereInAStruct() throws MPIException {
    Status status =
        world.sendRecv(
            new byte[13], 13, MPI.BYTE, rank, 0, new byte[32], 2, MPI.DOUBLE_INT, rank, 0);
    Check.equal("elements", status.getElements(MPI.DOUBLE_INT), MPI.UNDEFINED);
  }

  void claimedMessagesArrive() throws MPIException {
    world.bSend(new long[] {rank}, 1, MPI.LONG, next, 6);
    Message message = new Message();
    Check.equal("probed", message.mProbe(previous, 6, world).getCount(MPI.LONG), 1);
    Check.equal("claimed", world.iProbe(previous, 6), null);
    long[] got = new long[1];
    message.mRecv(got, 1, MPI.LONG);
    Check.equal(
        "received", new Object[] {got[0], message.isNull()}, new Object[] {(long) previous, true});
    message.mProbe(MPI.PROC_NULL, 6, world);
    Check.equal("from nobody", message.isNoProc(), true);
  }

  void errorsHaveTheirClasses() throws MPIException {
    int[] one = new int[1];
    Check.fails("rank", MPI.ERR_RANK, () -> world.send(one, 1, MPI.INT, 4, 0));
    Check.fails("tag", MPI.ERR_TAG, () -> world.send(one, 1, MPI.INT, 0, -5));
    Check.fails("short", MPI.ERR_BUFFER, () -> world.send(one, 2, MPI.INT, 0, 0));
    Check.fails("no buffer", MPI.ERR_BUFFER, () -> world.send("text", 1, MPI.CHAR, 0, 0));
    world.bSend(new int[2], 2, MPI.INT, rank, 7);
    Check.fails("truncated", MPI.ERR_TRUNCATE, () -> world.recv(one, 1, MPI.INT, rank, 7));
    Check.fails("key", MPI.ERR_KEYVAL, () -> world.getAttr(MPI.KEYVAL_INVALID));
    Check.fails("info", MPI.ERR_INFO_NOKEY, () -> new Info().delete("absent"));
    Check.fails("predefined operator", MPI.ERR_OP, MPI.SUM::free);
    Check.fails("predefined type", MPI.ERR_TYPE, MPI.INT::free);
    Check.fails("ports", MPI.ERR_PORT, () -> Intracomm.closePort("never opened"));
  }
}
