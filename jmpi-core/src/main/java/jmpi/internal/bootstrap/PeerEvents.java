package jmpi.internal.bootstrap;

import java.net.ProtocolException;
import java.util.ArrayDeque;
import java.util.Queue;
import jmpi.internal.control.FieldReader;
import org.jspecify.annotations.Nullable;

/** Passes on letters and word of peers that are gone, in order, once the rank has started. */
final class PeerEvents {
  private final Queue<Frame> early = new ArrayDeque<>();
  private @Nullable Participant participant;

  synchronized void started(Participant running) throws ProtocolException {
    participant = running;
    while (!early.isEmpty()) {
      take(early.remove());
    }
  }

  synchronized void take(Frame frame) throws ProtocolException {
    if (participant == null) {
      early.add(frame);
      return;
    }
    FieldReader body = frame.fields();
    int peer = body.number();
    switch (frame.kind()) {
      case LETTER -> participant.posted(peer, body.bytes());
      case PEER_LOST -> participant.lost(peer, body.text());
      default -> participant.left(peer);
    }
  }
}
