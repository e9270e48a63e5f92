package jmpi.internal.micro;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Request;

/** The point-to-point patterns, over one pair of buffers. */
final class Patterns {
  private static final int WINDOW = 64;
  private static final int WINDOW_BYTES = 16 << 20;

  private static final int PING = 1;
  private static final int STREAM = 2;
  private static final int WINDOW_DONE = 3;
  private static final int EXCHANGE = 4;
  private static final int FAN_OUT = 5;
  private static final int FAN_IN = 6;

  private final Communicator world;
  private final int rank;
  private final int size;
  private final int bytes;
  private Data out;
  private Data in;
  private int root;

  Patterns(Communicator world, Data out, Data in, int bytes) {
    this.world = world;
    this.rank = world.rank();
    this.size = world.size();
    this.bytes = bytes;
    this.out = out;
    this.in = in;
  }

  /** How many messages a stream has under way at once. */
  static int window(int bytes) {
    return Math.clamp(WINDOW_BYTES / Math.max(bytes, 1), 1, WINDOW);
  }

  /** The root moves on at each step, since a fixed one would run ahead of the others. */
  int nextRoot() {
    root = root + 1 == size ? 0 : root + 1;
    return root;
  }

  /** Echoing what arrived makes every message carry freshly written cache lines. */
  void pingPong() {
    if (rank == 0) {
      world.send(out, 1, PING);
      world.receive(in, 1, PING);
    } else if (rank == 1) {
      world.receive(in, 0, PING);
      world.send(in, 0, PING);
    }
  }

  /** Rank 0 sends a window of messages to rank 1, which answers once. */
  Runnable stream() {
    Data[] slots = slices(rank == 0 ? out : in, window(bytes));
    Request[] requests = new Request[slots.length];
    return () -> {
      if (rank == 0) {
        for (int i = 0; i < slots.length; i++) {
          requests[i] = world.startSend(slots[i], 1, STREAM);
        }
        Request.awaitAll(requests);
        world.receive(Data.empty(), 1, WINDOW_DONE);
      } else if (rank == 1) {
        for (int i = 0; i < slots.length; i++) {
          requests[i] = world.startReceive(slots[i], 0, STREAM);
        }
        Request.awaitAll(requests);
        world.send(Data.empty(), 0, WINDOW_DONE);
      }
    };
  }

  /** Every rank passes what it last received on round a ring. */
  void exchange() {
    world.sendReceive(out, (rank + 1) % size, EXCHANGE, in, (rank + size - 1) % size, EXCHANGE);
    Data arrived = in;
    in = out;
    out = arrived;
  }

  /** One to many. The next root is served last, so that one round ends before the next starts. */
  Runnable fanOut() {
    Request[] requests = new Request[size - 1];
    return () -> {
      if (rank != nextRoot()) {
        world.receive(in, root, FAN_OUT);
        return;
      }
      for (int i = 1; i < size; i++) {
        requests[i - 1] = world.startSend(out, (rank + size - i) % size, FAN_OUT);
      }
      Request.awaitAll(requests);
    };
  }

  /** Many to one. */
  Runnable fanIn() {
    Data[] slots = slices(in, size);
    Request[] requests = new Request[size - 1];
    return () -> {
      if (rank != nextRoot()) {
        world.send(out, root, FAN_IN);
        return;
      }
      for (int i = 1; i < size; i++) {
        requests[i - 1] = world.startReceive(slots[i], (rank + i) % size, FAN_IN);
      }
      Request.awaitAll(requests);
    };
  }

  private Data[] slices(Data buffer, int count) {
    Data[] slices = new Data[count];
    Arrays.setAll(slices, i -> buffer.slice((long) i * bytes, bytes));
    return slices;
  }
}
