package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.function.LongPredicate;
import jmpi.internal.matching.Envelope;
import jmpi.internal.transport.FrameSink;

/**
 * Takes the frames of another job's rank. Where a message names its sender by peer id, that is the
 * id which the sender has at home, and this puts the one that it has here in its place.
 */
public record Renumbering(FrameSink sink, LongPredicate namesPeers) implements FrameSink {
  @Override
  public void frame(
      int peer,
      int kind,
      long context,
      long first,
      long second,
      MemorySegment payload,
      long at,
      int bytes) {
    boolean named = Frames.hasEnvelope(kind) && namesPeers.test(context);
    long word = named ? Envelope.of(peer, Envelope.tag(first)) : first;
    sink.frame(peer, kind, context, word, second, payload, at, bytes);
  }

  @Override
  public void lost(int peer, String cause) {
    sink.lost(peer, cause);
  }
}
