package jmpi.internal.transport.shm;

import java.nio.ByteBuffer;
import java.util.Arrays;
import jmpi.Data;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Memory;

/**
 * A ring with its ends. In {@link #write}'s frames, every word and byte repeats the frame's kind.
 */
class Rig implements FrameSink {
  static final int PIECE = 64;

  final Ring ring;
  final Region region;
  final int start;
  final RingReader reader;
  final RingWriter[] writers = new RingWriter[2];
  int intact;
  int damaged;

  /** A tiny one. */
  Rig(boolean shared) {
    this(4 * PIECE, shared, true);
  }

  Rig(int dataBytes, boolean shared, boolean readerClaims) {
    ring = new Ring(dataBytes);
    int peers = shared ? Region.MOST_RINGS + 1 : 1;
    region = new Region(ByteBuffer.allocateDirect((int) Region.byteSize(peers, ring)), peers, ring);
    int index = region.rings() - 1;
    for (int taken = 0; taken < index; taken++) {
      region.claimRing();
    }
    start = region.start(index);
    reader =
        new RingReader(
            region,
            index,
            readerClaims,
            new Senders(new FrameSink[] {this, this}, new RingWriter[0], null));
    Arrays.setAll(writers, sender -> new RingWriter(region, sender, new Doorbell(null), null));
  }

  boolean write(int sender, int kind, int bytes) {
    if (bytes == 0) {
      return writers[sender].offerHeader(kind, kind, kind, kind);
    }
    byte[] payload = new byte[bytes];
    Arrays.fill(payload, (byte) kind);
    return writers[sender].offer(kind, kind, kind, kind, (View) Data.of(payload), 0, bytes)
        != Link.FULL;
  }

  boolean read() {
    return reader.read(1);
  }

  @Override
  public boolean frame(
      int kind, long context, long first, long second, Memory payload, long at, int bytes) {
    boolean whole = context == kind && first == kind && second == kind;
    for (int i = 0; i < bytes; i++) {
      whole &= payload.getWord(at + i, 1) == kind;
    }
    intact += whole ? 1 : 0;
    damaged += whole ? 0 : 1;
    return false;
  }

  @Override
  public void lost(String cause) {
    damaged++;
  }
}
