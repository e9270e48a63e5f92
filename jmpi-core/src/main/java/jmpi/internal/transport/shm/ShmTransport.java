package jmpi.internal.transport.shm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.FrameSink;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Transport;
import org.jspecify.annotations.Nullable;

/**
 * Each rank receives through a {@link Region} of its own, which its peers on the host map. It has
 * one such transport for its world, and one more for each group of ranks that it meets later.
 */
public final class ShmTransport implements Transport {
  /** More would only push an oversubscribed host's rings out of the cache. */
  private static final long MOST_REGION_BYTES = 2_500_000;

  private final int self;
  private final int[] senders;
  private final boolean ofWorld;
  private final Path file;
  private final Region region;
  private final RingReader[] readers;
  private final FrameSink[] sinks;
  private final @Nullable RingWriter[] writers;
  private final Doorbell doorbell;
  private final SharedBlocks blocks;
  private final BorrowedBlocks borrowed;

  /** By peer id, this rank's included. A job that resizes cannot wait for a collection to unmap. */
  private final Map<Integer, Arena> mappings = new HashMap<>();

  private int claimed;
  private int dropped;

  /**
   * Makes this rank's region.
   *
   * @param senders the ascending ids of the peers that use this transport
   * @param serial 0 for the world's transport, and then a number that this rank has not used
   * @param bytes the most memory that the region should take
   */
  public ShmTransport(
      Job job, int[] senders, int serial, long bytes, Doorbell doorbell, SharedBlocks blocks) {
    this.blocks = blocks;
    this.borrowed = new BorrowedBlocks(job, senders);
    this.self = job.rank();
    this.senders = senders;
    this.ofWorld = serial == 0;
    this.doorbell = doorbell;
    Ring ring = Region.ringWithin(Math.min(bytes, MOST_REGION_BYTES), senders.length);
    String name = ofWorld ? "rank" + self : "rank" + self + "-" + serial;
    this.file = SharedFiles.create(job, name, Region.byteSize(senders.length, ring));
    this.region = new Region(map(self, file), senders.length, ring);
    region.listSenders(senders);
    this.sinks = new FrameSink[senders.length];
    this.writers = new RingWriter[senders.length];
    this.readers = new RingReader[region.rings()];
    boolean claimsLines = Processor.prefersWrittenLines();
    for (int i = 0; i < readers.length; i++) {
      readers[i] = new RingReader(region, i, claimsLines, new Senders(sinks, writers, borrowed));
    }
  }

  @Override
  public byte[] address() {
    byte[] path = file.toString().getBytes(UTF_8);
    return ByteBuffer.allocate(2 * Integer.BYTES + path.length)
        .putInt(region.ring().dataBytes())
        .putInt(senders.length)
        .put(path)
        .array();
  }

  @Override
  public Link link(int peer, byte[] address, FrameSink sink) {
    ByteBuffer in = ByteBuffer.wrap(address);
    Ring ring = new Ring(in.getInt());
    int peers = in.getInt();
    Path peerFile = Path.of(new String(address, in.position(), in.remaining(), UTF_8));
    Region peerRegion = new Region(map(peer, peerFile), peers, ring);
    int sender = peerRegion.senderOf(self);
    if (sender < 0) {
      throw new MpiException(Kind.STATE, "rank " + peer + " is meeting rank " + self + " twice");
    }
    if (peerRegion.attach()) {
      SharedFiles.delete(peerFile);
    }
    int index = Arrays.binarySearch(senders, peer);
    RingWriter writer = new RingWriter(peerRegion, sender, doorbell, blocks);
    sinks[index] = sink;
    writers[index] = writer;
    return writer;
  }

  @Override
  public boolean poll() {
    if (claimed < readers.length) {
      claimed = region.claimedRings();
    }
    boolean moved = false;
    for (int i = 0; i < claimed; i++) {
      moved |= readers[i].read(RingReader.MOST_IN_A_ROW);
    }
    return moved;
  }

  @Override
  public void beforeSpin() {
    for (RingWriter writer : writers) {
      if (writer != null) {
        writer.claimAhead();
      }
    }
  }

  @Override
  public void beforePark() {
    region.setBell(doorbell.port());
    for (RingWriter writer : writers) {
      if (writer != null) {
        writer.askForRoomIfStalled();
      }
    }
  }

  @Override
  public void afterPark() {
    region.setBell(0);
  }

  @Override
  public void drop(int peer) {
    int sender = Arrays.binarySearch(senders, peer);
    if (sender < 0) {
      return;
    }
    claimed = region.claimedRings();
    for (int i = 0; i < claimed; i++) {
      readers[i].outlive(sender);
    }
    writers[sender] = null;
    borrowed.forget(sender);
    Arena mapping = mappings.remove(peer);
    if (mapping != null) {
      mapping.close();
    }
    dropped++;
  }

  @Override
  public boolean isSpent() {
    return dropped == senders.length;
  }

  @Override
  public void close() {
    SharedFiles.delete(file);
    for (Arena mapping : mappings.values()) {
      mapping.close();
    }
    mappings.clear();
  }

  private ByteBuffer map(int owner, Path path) {
    if (ofWorld) {
      return SharedFiles.mapBuffer(path, Arena.ofAuto());
    }
    Arena mapping = Arena.ofShared();
    mappings.put(owner, mapping);
    return SharedFiles.mapBuffer(path, mapping);
  }
}
