package jmpi.internal.check;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import jmpi.Data;
import jmpi.Intercommunicator;
import jmpi.PointToPoint;
import jmpi.SendMode;
import jmpi.internal.collective.Collective;
import jmpi.internal.collective.CollectiveArguments;
import jmpi.internal.collective.CollectiveArguments.Among;
import jmpi.internal.datatype.Footprint;
import jmpi.internal.datatype.View;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** The memory that one call reads, and the memory that it writes. */
final class Buffers {
  private final List<View> read;
  private final List<View> written;
  private @Nullable Footprint footprint;

  private Buffers(List<View> read, List<View> written) {
    this.written = written;
    // The library copies an input that its own call overwrites.
    boolean overwritten =
        !read.isEmpty() && !written.isEmpty() && new Footprint(read).overlaps(footprint());
    this.read = overwritten ? List.of() : read;
  }

  /** Of a call that has accepted its arguments. */
  static Buffers of(UserCall call) {
    if (call.kind == UserCall.Kind.COLLECTIVE) {
      return ofCollective(call);
    }
    boolean copied = call.kind == UserCall.Kind.SEND && call.mode == SendMode.BUFFERED;
    boolean over = call.form == UserCall.Form.BLOCKING && call.kind != UserCall.Kind.ACCESS;
    boolean fromNobody =
        call.kind == UserCall.Kind.SEND_RECEIVE && call.source == PointToPoint.NO_RANK;
    return new Buffers(
        copied || over ? List.of() : whole(call.sent),
        fromNobody ? List.of() : whole(call.received));
  }

  private static Buffers ofCollective(UserCall call) {
    CollectiveArguments arguments = call.collective();
    boolean oneGroup = arguments.among == Among.ONE_GROUP;
    boolean isRoot = arguments.root == (oneGroup ? call.scope.rank() : Intercommunicator.ROOT);
    boolean isLeaf = !isRoot && arguments.root != PointToPoint.NO_RANK;
    boolean inPlace = call.sent.equals(call.received);
    boolean reads =
        switch (arguments.kind) {
          case BROADCAST, SCATTER, SCATTER_VARYING -> isRoot;
          case REDUCE, GATHER, GATHER_VARYING -> oneGroup || isLeaf;
          default -> true;
        };
    boolean writes =
        switch (arguments.kind) {
          case BROADCAST -> isLeaf;
          case SCATTER, SCATTER_VARYING -> !inPlace && (oneGroup || isLeaf);
          case REDUCE, GATHER, GATHER_VARYING -> isRoot;
          case EXCLUSIVE_SCAN -> call.scope.rank() > 0;
          // The block of a neighbour that is missing stays the program's.
          default -> arguments.among != Among.NEIGHBORS;
        };
    Data in = arguments.kind == Collective.BROADCAST ? call.received : call.sent;
    return new Buffers(
        reads && !inPlace && call.form == UserCall.Form.STARTED
            ? blocks(in, arguments.inCounts, arguments.inOffsets)
            : List.of(),
        writes ? blocks(call.received, arguments.outCounts, arguments.outOffsets) : List.of());
  }

  private static List<View> whole(Data data) {
    return data.byteSize() == 0 ? List.of() : List.of((View) data);
  }

  private static List<View> blocks(Data data, long @Nullable [] counts, long @Nullable [] offsets) {
    if (counts == null || offsets == null) {
      return whole(data);
    }
    return IntStream.range(0, counts.length)
        .filter(block -> counts[block] > 0)
        .mapToObj(block -> (View) data.slice(offsets[block], counts[block]))
        .toList();
  }

  boolean reads() {
    return !read.isEmpty();
  }

  boolean writes() {
    return !written.isEmpty();
  }

  boolean writesOver(Buffers other) {
    return footprint().overlaps(other.footprint());
  }

  /** Whether this thread can still look at what the call reads. */
  boolean isReadable() {
    for (View view : read) {
      if (!view.memory().scope().isAlive()
          || !view.memory().isAccessibleBy(Thread.currentThread())) {
        return false;
      }
    }
    return true;
  }

  /** Of what the call reads, as it is now. */
  long checksum(byte[] piece) {
    CRC32C sum = new CRC32C();
    MemorySegment room = MemorySegment.ofArray(piece);
    for (View view : read) {
      for (long at = 0; at < view.byteSize(); at += piece.length) {
        int bytes = (int) Math.min(piece.length, view.byteSize() - at);
        view.read(at, room, 0, bytes);
        sum.update(piece, 0, bytes);
      }
    }
    return sum.getValue();
  }

  private Footprint footprint() {
    if (footprint == null) {
      footprint = new Footprint(written);
    }
    return footprint;
  }
}
