package jmpi.internal.state;

import java.util.function.IntFunction;
import jmpi.Communicator;
import jmpi.Request;

/**
 * Carries cells from the ranks that own them straight to those that are to hold them. Ranks meet in
 * rounds of a ring and pass a buffer at a time, so it needs little memory beside the two arrays.
 */
final class Transfer {
  private static final int TAG = 1;
  private static final int BUFFER_BYTES = 1 << 20;

  private final Communicator ranks;
  private final int capacity;
  private final Object outgoing;
  private final Object incoming;

  /**
   * {@code mostCells} bounds what one rank passes to another, to spare small arrays the buffers.
   */
  Transfer(Communicator ranks, Element element, double mostCells) {
    this.ranks = ranks;
    capacity = (int) Math.min((double) BUFFER_BYTES / element.bytes(), mostCells);
    outgoing = element.newArray(capacity);
    incoming = element.newArray(capacity);
  }

  /** Collective. The functions say what each rank owns in its source, and holds in its target. */
  void run(
      IntFunction<Pieces[]> owned,
      LocalArray source,
      IntFunction<Pieces[]> held,
      LocalArray target) {
    int rank = ranks.rank();
    int size = ranks.size();
    Pieces[] mine = owned.apply(rank);
    Pieces[] wanted = held.apply(rank);
    for (int round = 1; round < size; round++) {
      int to = (rank + round) % size;
      int from = (rank + size - round) % size;
      Overlap out = Overlap.between(mine, held.apply(to));
      Overlap in = Overlap.between(owned.apply(from), wanted);
      while (out.remaining() > 0 || in.remaining() > 0) {
        int sent = (int) Math.min(capacity, out.remaining());
        int received = (int) Math.min(capacity, in.remaining());
        out.pack(source, outgoing, sent);
        Request.awaitAll(
            ranks.startReceive(Element.data(incoming, received), peer(from, received), TAG),
            ranks.startSend(Element.data(outgoing, sent), peer(to, sent), TAG));
        in.unpack(incoming, received, target);
      }
    }
    Overlap.between(mine, wanted).copy(source, target);
  }

  private static int peer(int rank, int cells) {
    return cells > 0 ? rank : Communicator.NO_RANK;
  }
}
