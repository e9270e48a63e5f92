package jmpi.internal.bootstrap;

import java.util.ArrayDeque;
import java.util.Queue;
import jmpi.internal.control.ToRank;
import org.jspecify.annotations.Nullable;

/** Passes on what jmpirun says of single peers, in order, once the rank has started. */
final class PeerEvents {
  private final Queue<ToRank.OfPeer> early = new ArrayDeque<>();
  private @Nullable Participant participant;

  synchronized void started(Participant running) {
    participant = running;
    while (!early.isEmpty()) {
      take(early.remove());
    }
  }

  synchronized void take(ToRank.OfPeer event) {
    if (participant == null) {
      early.add(event);
    } else if (event instanceof ToRank.Relayed relayed) {
      participant.posted(relayed.peer(), relayed.bytes());
    } else if (event instanceof ToRank.PeerLost lost) {
      participant.lost(lost.peer(), lost.reason());
    } else if (event instanceof ToRank.PeerLeft left) {
      participant.left(left.peer());
    }
  }
}
