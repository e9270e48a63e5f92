package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;

/** A tiny ring, in whose frames every word and byte repeats the frame's kind. */
final class Rig implements FrameSink {
  static final int PIECE = 64;

  final Ring ring = new Ring(4 * PIECE);
  final ByteBuffer memory = ByteBuffer.allocateDirect(ring.byteSize());
  final RingReader reader = new RingReader(memory, ring, true, new int[] {0, 1}, this, _ -> {});
  final RingWriter[] writers = {new RingWriter(memory, ring, 0), new RingWriter(memory, ring, 1)};
  int intact;
  int damaged;

  boolean write(int sender, int kind, int bytes, boolean inTurn) {
    byte[] payload = new byte[bytes];
    Arrays.fill(payload, (byte) kind);
    View view = (View) Data.of(payload);
    long taken =
        inTurn
            ? writers[sender].writeInTurn(kind, kind, kind, kind, view, 0, bytes)
            : writers[sender].write(kind, kind, kind, kind, view, 0, bytes);
    return taken != Link.FULL;
  }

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
    boolean whole = context == kind && first == kind && second == kind;
    for (int i = 0; i < bytes; i++) {
      whole &= payload.get(JAVA_BYTE, at + i) == kind;
    }
    intact += whole ? 1 : 0;
    damaged += whole ? 0 : 1;
  }

  @Override
  public void lost(int peer, String cause) {
    damaged++;
  }
}
