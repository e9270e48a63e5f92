package jmpi.internal.runtime;

import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Messenger;

/** Leaders that talk through a communicator which holds both. */
final class BridgeParley implements Parley {
  private final Messenger leaders;
  private final int other;
  private final int tag;

  BridgeParley(Comm bridge, int other, int tag) {
    bridge.scope().checkOpen("create");
    if (other < 0 || other >= bridge.size()) {
      throw bridge
          .scope()
          .error(
              Kind.RANK, "the remote leader " + other + " is none of " + bridge.size() + " ranks");
    }
    this.leaders = new Messenger(bridge.scope().forNegotiation());
    this.other = other;
    this.tag = tag;
  }

  @Override
  public byte[] swap(byte[] letter) {
    int[] length = {letter.length};
    leaders.sendReceiveInPlace(Data.of(length), other, tag, other, tag);
    byte[] reply = new byte[length[0]];
    if (reply.length > 0) {
      leaders.sendReceive(Data.of(letter), other, tag, Data.of(reply), other, tag);
    }
    return reply;
  }

  @Override
  public void hangUp(boolean finished) {
    if (!finished) {
      leaders.startSend(Data.of(new int[1]), other, tag);
    }
  }
}
