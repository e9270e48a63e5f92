package jmpi.internal.transport.ofi;

import java.lang.foreign.MemorySegment;
import jmpi.internal.kernel.Memory;
import org.jspecify.annotations.Nullable;

/** Native memory for one transfer at a time, and what is known of that transfer. */
final class Buffer {
  final BufferPool pool;
  final Memory memory;
  final long address;

  /** The provider's own room while it has the buffer, by which a completion names it. */
  final long context;

  /** For a provider that wants local buffers registered; otherwise both are 0. */
  long localRegion;

  long descriptor;

  /** Whose transfer it is. Null once that link has closed, though the provider still has it. */
  @Nullable OfiLink link;

  /** For a sender's chunk: the region that its peer may read, and the packet that said so. */
  long openRegion;

  int sequence;

  /** The program's memory, if that is read in place of this. It must not be collected meanwhile. */
  @Nullable Memory lent;

  /** For a receiver's chunk: whether the read has finished. */
  boolean filled;

  Buffer(BufferPool pool, MemorySegment bytes, long context) {
    this.pool = pool;
    this.memory = Memory.ofOwn(bytes);
    this.address = bytes.address();
    this.context = context;
  }
}
