package jmpi.internal.micro;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/**
 * What micro can time. Point-to-point patterns come first, then local work, then the collectives.
 */
enum Operation {
  COLD(Block.BYTES, Block.BYTES),
  PINGPONG(Block.BYTES, Block.BYTES),
  STREAM(Block.WINDOW, Block.WINDOW),
  EXCHANGE(Block.BYTES, Block.BYTES),
  FANOUT(Block.BYTES, Block.BYTES),
  FANIN(Block.BYTES, Block.BYTES_FOR_EACH),
  COPY(Block.BYTES, Block.BYTES),
  COMBINE(Block.DOUBLES, Block.DOUBLES),
  BARRIER(Block.BYTES, Block.BYTES),
  BROADCAST(Block.BYTES, Block.BYTES),
  REDUCE(Block.DOUBLES, Block.DOUBLES),
  ALLREDUCE(Block.DOUBLES, Block.DOUBLES),
  REDUCESCATTER(Block.DOUBLES_FOR_EACH, Block.DOUBLES),
  SCAN(Block.DOUBLES, Block.DOUBLES),
  EXSCAN(Block.DOUBLES, Block.DOUBLES),
  GATHER(Block.BYTES, Block.BYTES_FOR_EACH),
  SCATTER(Block.BYTES_FOR_EACH, Block.BYTES),
  ALLGATHER(Block.BYTES, Block.BYTES_FOR_EACH),
  ALLTOALL(Block.BYTES_FOR_EACH, Block.BYTES_FOR_EACH),
  GATHERV(Block.BYTES, Block.BYTES_FOR_EACH),
  SCATTERV(Block.BYTES_FOR_EACH, Block.BYTES),
  ALLGATHERV(Block.BYTES, Block.BYTES_FOR_EACH),
  ALLTOALLV(Block.BYTES_FOR_EACH, Block.BYTES_FOR_EACH);

  /** What a buffer holds: one message, one for each rank, or a stream's window of them. */
  private enum Block {
    BYTES,
    BYTES_FOR_EACH,
    DOUBLES,
    DOUBLES_FOR_EACH,
    WINDOW;

    long length(int bytes, int ranks) {
      return switch (this) {
        case BYTES, DOUBLES -> bytes;
        case BYTES_FOR_EACH, DOUBLES_FOR_EACH -> (long) bytes * ranks;
        case WINDOW -> (long) bytes * Patterns.window(bytes);
      };
    }

    Data onHeap(int bytes, int ranks) {
      int length = Math.toIntExact(length(bytes, ranks));
      if (this == DOUBLES || this == DOUBLES_FOR_EACH) {
        double[] terms = new double[length / Double.BYTES];
        Arrays.fill(terms, 1);
        return Data.of(terms);
      }
      byte[] payload = new byte[length];
      Arrays.fill(payload, (byte) 1);
      return Data.of(payload);
    }
  }

  private final Block sent;
  private final Block received;

  Operation(Block sent, Block received) {
    this.sent = sent;
    this.received = received;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isCollective() {
    return compareTo(BARRIER) >= 0;
  }

  /** Whether ranks talk in it, and have had time to warm up. */
  boolean isWarmTraffic() {
    return this != COLD && this != COPY && this != COMBINE;
  }

  boolean betweenTwoRanks() {
    return compareTo(EXCHANGE) <= 0;
  }

  /** Sizes must be multiples of this. */
  int elementBytes() {
    return received == Block.DOUBLES ? Double.BYTES : 1;
  }

  long largestBuffer(int bytes, int ranks) {
    return Math.max(sent.length(bytes, ranks), received.length(bytes, ranks));
  }

  /** Makes the buffers, and returns one step of the operation, which all ranks must take. */
  Runnable prepare(Mpi mpi, int bytes, boolean onHeap) {
    Communicator world = mpi.world();
    Data out = placed(sent.onHeap(bytes, world.size()), mpi, onHeap);
    Data in = placed(received.onHeap(bytes, world.size()), mpi, onHeap);
    long[] counts = LongStream.range(0, world.size()).map(_ -> bytes).toArray();
    long[] offsets = LongStream.range(0, world.size()).map(rank -> rank * bytes).toArray();
    Patterns patterns = new Patterns(world, out, in, bytes);
    return switch (this) {
      case COLD, PINGPONG -> patterns::pingPong;
      case STREAM -> patterns.stream();
      case EXCHANGE -> patterns::exchange;
      case FANOUT -> patterns.fanOut();
      case FANIN -> patterns.fanIn();
      case COPY -> () -> out.copyTo(in);
      case COMBINE -> () -> Op.SUM.apply(out, in);
      case BARRIER -> world::barrier;
      case BROADCAST -> () -> world.broadcast(in, patterns.nextRoot());
      case REDUCE -> () -> world.reduce(out, in, Op.SUM, patterns.nextRoot());
      case ALLREDUCE -> () -> world.allReduce(out, in, Op.SUM);
      case REDUCESCATTER -> () -> world.reduceScatter(out, in, Op.SUM);
      case SCAN -> () -> world.scan(out, in, Op.SUM);
      case EXSCAN -> () -> world.exclusiveScan(out, in, Op.SUM);
      case GATHER -> () -> world.gather(out, in, patterns.nextRoot());
      case SCATTER -> () -> world.scatter(out, in, patterns.nextRoot());
      case ALLGATHER -> () -> world.allGather(out, in);
      case ALLTOALL -> () -> world.allToAll(out, in);
      case GATHERV -> () -> world.gatherVarying(out, in, counts, offsets, patterns.nextRoot());
      case SCATTERV -> () -> world.scatterVarying(out, counts, offsets, in, patterns.nextRoot());
      case ALLGATHERV -> () -> world.allGatherVarying(out, in, counts, offsets);
      case ALLTOALLV -> () -> world.allToAllVarying(out, counts, offsets, in, counts, offsets);
    };
  }

  private static Data placed(Data array, Mpi mpi, boolean onHeap) {
    if (onHeap) {
      return array;
    }
    Data allocated = Data.of(mpi.allocate(array.byteSize()), array.type());
    array.copyTo(allocated);
    return allocated;
  }
}
