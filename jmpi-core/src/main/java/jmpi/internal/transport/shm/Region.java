package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import jmpi.internal.kernel.Memory;

/**
 * The shared memory through which one rank receives: a head, its rings, and the ids of its senders.
 * The first peers to send claim a ring each. On a host with many ranks all later ones share the
 * last ring, so the memory grows with the ranks and not with their pairs.
 */
final class Region {
  static final int MOST_RINGS = 16;

  private static final int CLAIMS = 0;
  private static final int ATTACHED = 2 * Ring.LINE;

  /** The port at which the rank wants to be woken, or 0. */
  static final int BELL = 4 * Ring.LINE;

  private static final int HEAD_BYTES = 4096;

  private static final int LARGEST_RING_DATA = 256 << 10;
  private static final int SMALLEST_RING_DATA = 4 << 10;

  final Memory memory;
  final Words words;
  private final int peers;
  private final Ring ring;

  Region(ByteBuffer memory, int peers, Ring ring) {
    this.memory = Memory.ofOwn(MemorySegment.ofBuffer(memory));
    this.words = Words.of(memory);
    this.peers = peers;
    this.ring = ring;
  }

  /** The largest ring with which a region stays within a size, or else the smallest ring. */
  static Ring ringWithin(long bytes, int peers) {
    Ring ring = new Ring(LARGEST_RING_DATA);
    while (ring.dataBytes() > SMALLEST_RING_DATA && byteSize(peers, ring) > bytes) {
      ring = new Ring(ring.dataBytes() / 2);
    }
    return ring;
  }

  static long byteSize(int peers, Ring ring) {
    return sendersAt(peers, ring) + (long) peers * Long.BYTES;
  }

  private static int sendersAt(int peers, Ring ring) {
    return HEAD_BYTES + Math.min(peers, MOST_RINGS) * ring.byteSize();
  }

  void listSenders(int[] senders) {
    for (int i = 0; i < peers; i++) {
      words.set(sendersAt(peers, ring) + i * Long.BYTES, senders[i]);
    }
  }

  /** The number under which a peer writes to the region, or -1 if it is not listed. */
  int senderOf(int peer) {
    for (int i = 0; i < peers; i++) {
      if (words.get(sendersAt(peers, ring) + i * Long.BYTES) == peer) {
        return i;
      }
    }
    return -1;
  }

  Ring ring() {
    return ring;
  }

  int rings() {
    return Math.min(peers, MOST_RINGS);
  }

  /** Where a ring lies. */
  int start(int index) {
    return HEAD_BYTES + index * ring.byteSize();
  }

  /** Gives a new sender its ring's index. */
  int claimRing() {
    return (int) Math.min(words.increment(CLAIMS), rings()) - 1;
  }

  int claimedRings() {
    return (int) Math.min(words.acquire(CLAIMS), rings());
  }

  boolean isShared(int index) {
    return peers > MOST_RINGS && index == MOST_RINGS - 1;
  }

  /** Counts a peer that has mapped the region. Returns whether it was the last. */
  boolean attach() {
    return words.increment(ATTACHED) == peers;
  }

  /** Says at which port the rank wants to be woken, or with 0 that it is awake. */
  void setBell(int port) {
    words.exchange(BELL, port);
  }

  /** The port at which this caller, and no other, should wake the rank; or 0. */
  int takeBell() {
    return words.acquire(BELL) == 0 ? 0 : (int) words.exchange(BELL, 0);
  }
}
