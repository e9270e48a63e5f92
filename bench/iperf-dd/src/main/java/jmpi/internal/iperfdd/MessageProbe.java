package jmpi.internal.iperfdd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Datatype;
import org.HdrHistogram.Histogram;

/** Tests and times the way between two ranks with jmpi's own messages, on the job's transport. */
final class MessageProbe {
  private static final int LONG_BYTES = 4 << 20;
  private static final int MORE = 0;
  private static final int LAST = 1;

  private final Communicator world;
  private final String transport;
  private final long nanos;
  private final String size;
  private final MemorySegment heap = MemorySegment.ofArray(new byte[LONG_BYTES]);
  private final MemorySegment offHeap = Arena.ofAuto().allocate(LONG_BYTES);

  MessageProbe(Communicator world, String transport, double seconds) {
    this.world = world;
    this.transport = transport;
    this.nanos = (long) (seconds * 1e9);
    this.size = LinkProbe.inWords(seconds);
  }

  /** The peer must call {@link #serve} meanwhile. */
  List<Reading> measure(int peer) {
    String fault = check(peer);
    if (!fault.isEmpty()) {
      return List.of(Reading.failed(transport + "-bandwidth", 1, "MB/s", size, fault));
    }
    long duration = (long) (nanos * LinkProbe.LATENCY_SHARE);
    roundTrips(peer, duration);
    Histogram trips = roundTrips(peer, duration);
    List<Reading> readings = new ArrayList<>(LinkProbe.latencies(transport, trips, duration));
    readings.addFirst(bandwidth(peer));
    return readings;
  }

  /** Echoes short and checked messages, and only counts those of the bandwidth test. */
  void serve(int peer) {
    int length;
    while ((length = receiveLength(peer)) > 0) {
      for (MemorySegment memory : List.of(heap, offHeap)) {
        Data data = Data.of(memory.asSlice(0, length), Datatype.BYTE);
        world.receive(data, peer, MORE);
        world.send(data, peer, MORE);
      }
    }
    if (length < 0) {
      return;
    }
    Data ping = Data.of(new byte[1]);
    for (int rounds = 0; rounds < 2; ) {
      int tag = world.receive(ping, peer, Communicator.ANY_TAG).tag();
      world.send(ping, peer, tag);
      rounds += tag == LAST ? 1 : 0;
    }
    Data into = Data.of(offHeap, Datatype.BYTE);
    int tag;
    do {
      tag = world.receive(into, peer, Communicator.ANY_TAG).tag();
    } while (tag != LAST);
    world.send(Data.empty(), peer, LAST);
  }

  /** Has random bytes of many lengths echoed, from an array and from native memory. */
  private String check(int peer) {
    SplittableRandom random = new SplittableRandom(peer);
    for (int length = 1; length <= LONG_BYTES; length = 3 * length + 1) {
      sendLength(length, peer);
      byte[] noise = new byte[length];
      boolean intact = true;
      for (MemorySegment memory : List.of(heap, offHeap)) {
        random.nextBytes(noise);
        MemorySegment part = memory.asSlice(0, length);
        MemorySegment.copy(noise, 0, part, JAVA_BYTE, 0, length);
        world.send(Data.of(part, Datatype.BYTE), peer, MORE);
        world.receive(Data.of(part.fill((byte) 0), Datatype.BYTE), peer, MORE);
        intact &= part.mismatch(MemorySegment.ofArray(noise)) < 0;
      }
      if (!intact) {
        sendLength(-1, peer);
        return "a message of " + length + " bytes came back changed";
      }
    }
    sendLength(0, peer);
    return "";
  }

  private Histogram roundTrips(int peer, long duration) {
    Histogram trips = new Histogram(3);
    Data ping = Data.of(new byte[1]);
    long end = System.nanoTime() + duration;
    for (int tag = MORE; tag != LAST; ) {
      long start = System.nanoTime();
      tag = start - end < 0 ? MORE : LAST;
      world.send(ping, peer, tag);
      world.receive(ping, peer, tag);
      trips.recordValue(System.nanoTime() - start);
    }
    return trips;
  }

  private Reading bandwidth(int peer) {
    Data data = Data.of(offHeap, Datatype.BYTE);
    long start = System.nanoTime();
    long bytes = 0;
    for (int tag = MORE; tag != LAST; bytes += LONG_BYTES) {
      tag = System.nanoTime() - start < nanos ? MORE : LAST;
      world.send(data, peer, tag);
    }
    world.receive(Data.empty(), peer, LAST);
    return Reading.throughput(transport + "-bandwidth", 1, bytes, System.nanoTime() - start, size);
  }

  /** The next checked message's length, 0 if the timings follow, or -1 if nothing does. */
  private void sendLength(int length, int peer) {
    world.send(Data.of(new int[] {length}), peer, MORE);
  }

  private int receiveLength(int peer) {
    int[] length = new int[1];
    world.receive(Data.of(length), peer, MORE);
    return length[0];
  }
}
