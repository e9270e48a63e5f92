package jmpi.internal.kernel;

import java.util.ArrayDeque;
import java.util.Arrays;

/** Engines joined by queues of a few small frames, which only the test's thread drives. */
final class Network {
  static final int FRAME_BYTES = 128;

  enum Fault {
    REFUSED,
    LOST,
    CRASHED
  }

  private record Frame(int kind, long context, long first, long second, Memory payload) {}

  /** Takes a message that fits and has its signature. */
  static final class Reception extends Receive {
    final byte[] content;

    Reception(long context, int peer, int tag, int signature, int room) {
      content = new byte[room];
      set(context, peer, tag, signature, Payload.of(Memory.ofArray(content, room, 1)), 0, room);
    }

    @Override
    protected Failure judge() {
      return new Failure(Fault.REFUSED, signature + " " + bytes);
    }

    byte[] message() {
      return Arrays.copyOf(content, (int) bytes);
    }
  }

  private record Wording() implements Errors {
    @Override
    public Failure ofCrash(Throwable thrown) {
      return new Failure(Fault.CRASHED, thrown.toString(), thrown);
    }

    @Override
    public void crashedUnattended(Failure failure) {}

    @Override
    public RuntimeException stopped(Failure failure) {
      return new IllegalStateException(failure.detail());
    }

    @Override
    public RuntimeException reentered() {
      return new IllegalStateException("reentered");
    }
  }

  /** One direction between two engines. */
  private static final class Wire implements Link, Transport {
    private final ArrayDeque<Frame> frames = new ArrayDeque<>();
    private final int room;
    private final int from;
    private final FrameSink sink;

    Wire(int room, int from, FrameSink sink) {
      this.room = room;
      this.from = from;
      this.sink = sink;
    }

    @Override
    public long offer(
        int kind, long context, long first, long second, Payload payload, long at, long bytes) {
      if (frames.size() == room) {
        return FULL;
      }
      Memory copy = Memory.allocate((int) Math.min(bytes, FRAME_BYTES));
      payload.read(at, copy, 0, copy.byteSize);
      frames.add(new Frame(kind, context, first, second, copy));
      return copy.byteSize;
    }

    @Override
    public int immediateBytes() {
      return FRAME_BYTES;
    }

    @Override
    public boolean poll() {
      Frame frame = frames.poll();
      if (frame != null) {
        int bytes = (int) frame.payload.byteSize;
        sink.frame(frame.kind, frame.context, frame.first, frame.second, frame.payload, 0, bytes);
      }
      return frame != null;
    }

    @Override
    public void drop(int peer) {
      while (peer == from && !frames.isEmpty()) {
        poll();
      }
    }

    @Override
    public byte[] address() {
      throw new AssertionError();
    }

    @Override
    public Link link(int peer, byte[] address, FrameSink peersSink) {
      throw new AssertionError();
    }

    @Override
    public void close() {}
  }

  final Engine[] engines;

  Network(int size, int framesInFlight, long allowance) {
    engines = new Engine[size];
    Arrays.setAll(engines, id -> new Engine(id, new Wording()));
    for (int from = 0; from < size; from++) {
      for (int to = 0; to < size; to++) {
        Wire wire = new Wire(framesInFlight, from, engines[to].peers.sink(from));
        engines[to].peers.add(wire);
        engines[from].peers.allow(to, allowance, allowance);
        engines[from].peers.connect(to, wire);
      }
    }
  }

  /** Sends as a communicator does: at once if it can, and otherwise with an operation. */
  Operation send(int from, int to, long context, int tag, int signature, byte[] message) {
    Payload payload = Payload.of(Memory.ofArray(message, message.length, 1));
    Outbox outbox = engines[from].peers.outbox(to);
    if (outbox.trySend(context, tag, signature, payload, 0, message.length)) {
      return Operation.DONE;
    }
    Send send = new Send().set(context, tag, signature, payload, 0, message.length);
    outbox.start(send, false);
    return send;
  }

  Reception post(int at, long context, int peer, int tag, int room) {
    Reception receive = new Reception(context, peer, tag, 0, room);
    engines[at].matcher.post(receive);
    return receive;
  }

  /** Polls all engines until none has anything left to do. */
  void settle() {
    for (boolean moved = true; moved; ) {
      moved = false;
      for (Engine engine : engines) {
        moved |= engine.pollIfUnattended();
      }
    }
  }
}
