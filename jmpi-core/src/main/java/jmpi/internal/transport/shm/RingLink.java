package jmpi.internal.transport.shm;

import jmpi.internal.datatype.View;
import jmpi.internal.transport.Link;
import org.jspecify.annotations.Nullable;

/** The way into a peer's region. Its ring is claimed by the first frame, and never changes. */
final class RingLink implements Link {
  private final Region region;
  private final int sender;
  private final Doorbell doorbell;
  private @Nullable RingWriter writer;
  private boolean shared;
  private boolean stalled;
  private boolean hasWritten;

  RingLink(Region region, int sender, Doorbell doorbell) {
    this.region = region;
    this.sender = sender;
    this.doorbell = doorbell;
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, View payload, long at, long bytes) {
    RingWriter ring = writer != null ? writer : claim();
    long taken =
        shared
            ? ring.writeInTurn(kind, context, first, second, payload, at, bytes)
            : ring.write(kind, context, first, second, payload, at, bytes);
    stalled = taken == FULL;
    hasWritten = true;
    wakePeer();
    return taken;
  }

  @Override
  public int immediateBytes() {
    return region.ring().wholeBytes();
  }

  void claimAhead() {
    if (hasWritten && writer != null && !shared) {
      writer.claimAhead();
    }
    hasWritten = false;
  }

  void wakePeer() {
    doorbell.ring(region);
  }

  void askForRoomIfStalled() {
    if (stalled && writer != null) {
      writer.askForRoom();
    }
  }

  private RingWriter claim() {
    int index = region.claimRing();
    shared = region.isShared(index);
    writer = new RingWriter(region.ringMemory(index), region.ring(), sender);
    return writer;
  }
}
