package jmpi.internal.transport.shm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Each rank receives through a {@link Region} of its own, which its peers on the host map. */
public final class ShmTransport implements Transport {
  /** More would only push a crowded host's rings out of the cache. */
  private static final long MOST_REGION_BYTES = 2_500_000;

  private final int[] ranksOnHost;
  private final int self;
  private final Path file;
  private final Region region;
  private final RingReader[] readers;
  private final @Nullable RingLink[] links;
  private final Doorbell doorbell;
  private int claimed;

  /**
   * Makes this rank's region.
   *
   * @param ranksOnHost the ascending ids of all peers that use this transport, this rank's included
   * @param hostBytes the most memory that their regions should take together
   */
  public ShmTransport(Job job, int[] ranksOnHost, long hostBytes, FrameSink sink, Parking parking) {
    this.ranksOnHost = ranksOnHost;
    this.self = Arrays.binarySearch(ranksOnHost, job.rank());
    int peers = ranksOnHost.length - 1;
    Ring ring =
        Region.ringWithin(Math.min(hostBytes / ranksOnHost.length, MOST_REGION_BYTES), peers);
    this.file = SharedFiles.create(job, "rank" + job.rank(), Region.byteSize(peers, ring));
    this.region = new Region(SharedFiles.mapBuffer(file), peers, ring);
    this.readers = new RingReader[region.rings()];
    for (int i = 0; i < readers.length; i++) {
      int index = i;
      readers[i] =
          new RingReader(
              region.ringMemory(i), ring, ranksOnHost, sink, sender -> wakeWriters(index, sender));
    }
    this.links = new RingLink[ranksOnHost.length];
    this.doorbell = new Doorbell(parking);
  }

  @Override
  public byte[] card() {
    byte[] path = file.toString().getBytes(UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + path.length)
        .putInt(region.ring().dataBytes())
        .put(path)
        .array();
  }

  @Override
  public Link link(int peer, byte[] card) {
    Ring ring = new Ring(ByteBuffer.wrap(card).getInt());
    Path peerFile = Path.of(new String(card, Integer.BYTES, card.length - Integer.BYTES, UTF_8));
    Region peerRegion = new Region(SharedFiles.mapBuffer(peerFile), ranksOnHost.length - 1, ring);
    if (peerRegion.attach()) {
      SharedFiles.delete(peerFile);
    }
    RingLink link = new RingLink(peerRegion, self, doorbell);
    links[Arrays.binarySearch(ranksOnHost, peer)] = link;
    return link;
  }

  @Override
  public boolean poll() {
    if (claimed < readers.length) {
      claimed = region.claimedRings();
    }
    boolean moved = false;
    for (int i = 0; i < claimed; i++) {
      moved |= readers[i].read();
    }
    return moved;
  }

  @Override
  public void beforePark() {
    region.setBell(doorbell.port());
    for (RingLink link : links) {
      if (link != null) {
        link.askForRoomIfStalled();
      }
    }
  }

  @Override
  public void afterPark() {
    region.setBell(0);
  }

  @Override
  public void close() {
    doorbell.close();
    SharedFiles.delete(file);
  }

  private void wakeWriters(int ring, int sender) {
    for (int i = 0; i < links.length; i++) {
      RingLink link = links[i];
      if (link != null && (i == sender || region.isShared(ring))) {
        link.wakePeer();
      }
    }
  }
}
