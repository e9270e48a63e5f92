package jmpi.internal.comm;

import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.internal.messaging.Scope;

/** Leaders that talk through a communicator which holds both. */
final class BridgeChannel implements LeaderChannel {
  private final Negotiation leaders;
  private final int other;

  BridgeChannel(Scope bridge, int other, int tag) {
    bridge.checkOpen("create");
    if (other < 0 || other >= bridge.size()) {
      throw bridge.error(
          Kind.RANK, "the remote leader " + other + " is none of " + bridge.size() + " ranks");
    }
    this.leaders = new Negotiation(bridge, tag);
    this.other = other;
  }

  @Override
  public byte[] swap(byte[] letter) {
    int[] length = new int[1];
    leaders.swap(Data.of(new int[] {letter.length}), Data.of(length), other);
    byte[] reply = new byte[length[0]];
    if (reply.length > 0) {
      leaders.swap(Data.of(letter), Data.of(reply), other);
    }
    return reply;
  }

  @Override
  public void hangUp(boolean finished) {
    if (!finished) {
      leaders.post(Data.of(new int[1]), other);
    }
  }
}
