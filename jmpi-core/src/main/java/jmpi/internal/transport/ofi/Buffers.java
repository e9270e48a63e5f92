package jmpi.internal.transport.ofi;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/** All of an endpoint's buffers. They take at most 14 MiB, however many peers it has. */
final class Buffers {
  private static final int PACKETS = 16;
  private static final int CHUNKS = 6;
  private static final int PAGE_BYTES = 4096;

  /** With those that have taken the places of abandoned ones. */
  private static final int MOST_BUFFERS = 1024;

  final BufferPool receives;
  final BufferPool sends;

  /** For chunks that peers read from this rank. */
  final BufferPool exports;

  /** For chunks that this rank reads from its peers. */
  final BufferPool imports;

  /** The reads that the provider has taken and not completed, also those of closed links. */
  int readsUnderWay;

  private final Endpoint endpoint;
  private final Arena arena;
  private final List<Buffer> all = new ArrayList<>();

  /** Where the buffers' contexts lie, in their order. */
  private final long contexts;

  Buffers(Endpoint endpoint, Arena arena) {
    this.endpoint = endpoint;
    this.arena = arena;
    contexts = arena.allocate((long) MOST_BUFFERS * Field.STRUCT_BYTES, Long.BYTES).address();
    int posted = Math.clamp(endpoint.mostReceives, 1, PACKETS);
    receives = new BufferPool(this, posted, Packet.BYTES, Fi.FI_RECV);
    sends = new BufferPool(this, PACKETS, Packet.BYTES, Fi.FI_SEND);
    exports = new BufferPool(this, CHUNKS, Packet.CHUNK_BYTES, 0);
    imports = new BufferPool(this, CHUNKS, Packet.CHUNK_BYTES, Fi.FI_READ);
  }

  /** Null for a context that is none of these: a provider may report a failure of its own. */
  @Nullable Buffer withContext(long context) {
    long index = (context - contexts) / Field.STRUCT_BYTES;
    return index >= 0 && index < all.size() ? all.get((int) index) : null;
  }

  Buffer make(BufferPool pool, int bytes, long access) {
    if (all.size() == MOST_BUFFERS) {
      throw new MpiException(Kind.IO, "libfabric keeps too many buffers for ranks that are lost");
    }
    long context = contexts + (long) all.size() * Field.STRUCT_BYTES;
    Buffer buffer = new Buffer(pool, arena.allocate(bytes, PAGE_BYTES), context);
    if (access != 0 && endpoint.registrar.registersLocal) {
      buffer.localRegion = check(endpoint.registrar.register(buffer.address, bytes, access));
      buffer.descriptor = Field.MR_MEM_DESC.get(buffer.localRegion);
    }
    all.add(buffer);
    return buffer;
  }

  /** Gives a region back unless it is an error. */
  long check(long region) {
    if (region < 0) {
      String advice = LockedMemory.isLow() ? "; " + LockedMemory.advice() : "";
      throw new MpiException(
          Kind.IO, "fi_mr_reg failed: " + endpoint.library.explain(region) + advice);
    }
    return region;
  }

  /** Gives up what the provider still does for a link that has closed. */
  void abandon(OfiLink link) {
    for (Buffer buffer : all) {
      if (buffer.link == link) {
        buffer.pool.abandon(buffer);
      }
    }
  }

  /** How many regions peers may read now. */
  long openRegions() {
    return all.stream().filter(buffer -> buffer.openRegion != 0).count();
  }

  void unregister() {
    for (Buffer buffer : all) {
      if (buffer.localRegion != 0) {
        endpoint.registrar.close(buffer.localRegion);
      }
    }
  }
}
