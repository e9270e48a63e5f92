package jmpi.internal.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.PersistentRequest;

/** Fills one array's halos, with a message to each neighbour that is planned once. */
final class HaloExchange {
  private static final int TAG = 2;

  private record Message(Overlap cells, Object buffer, int count, PersistentRequest request) {}

  private final List<Message> sends = new ArrayList<>();
  private final List<Message> receives = new ArrayList<>();
  private final List<Overlap> ownBlocks;

  HaloExchange(Communicator ranks, Partition partition, Element element) {
    Pieces[] owned = partition.owned(ranks.rank());
    Pieces[] held = partition.held(ranks.rank());
    ownBlocks = Overlap.between(owned, held).thatMove();
    for (int rank = 0; rank < ranks.size(); rank++) {
      int peer = rank;
      Overlap out = Overlap.between(owned, partition.held(peer));
      Overlap in = Overlap.between(partition.owned(peer), held);
      if (peer != ranks.rank() && out.cells() > 0) {
        sends.add(message(out, element, data -> ranks.prepareSend(data, peer, TAG)));
      }
      if (peer != ranks.rank() && in.cells() > 0) {
        receives.add(message(in, element, data -> ranks.prepareReceive(data, peer, TAG)));
      }
    }
  }

  private static Message message(
      Overlap cells, Element element, Function<Data, PersistentRequest> prepare) {
    int count = Math.toIntExact(cells.cells());
    Object buffer = element.newArray(count);
    return new Message(cells, buffer, count, prepare.apply(Element.data(buffer, count)));
  }

  void run(LocalArray array) {
    for (Message receive : receives) {
      receive.request.start();
    }
    for (Message send : sends) {
      send.cells.rewind();
      send.cells.pack(array, send.buffer, send.count);
      send.request.start();
    }
    for (Overlap cells : ownBlocks) {
      cells.rewind();
      cells.copy(array, array);
    }
    for (Message receive : receives) {
      receive.request.await();
      receive.cells.rewind();
      receive.cells.unpack(receive.buffer, receive.count, array);
    }
    for (Message send : sends) {
      send.request.await();
    }
  }
}
