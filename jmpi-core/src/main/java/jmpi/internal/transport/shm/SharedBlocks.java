package jmpi.internal.transport.shm;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import jmpi.internal.bootstrap.Job;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a rank has allocated for its program. Each block is a file that the peers on its
 * host can map, so that they read a long message in place, and it is copied only once.
 *
 * <p>Only the collector frees a block, so none can go while a peer is reading it.
 */
public final class SharedBlocks {
  /** A shorter message goes through the ring sooner than its sender hears that it was read. */
  static final int LEAST_LENT_BYTES = 32 << 10;

  /** Further memory is ordinary, since each block may become a mapping in every peer. */
  static final int MOST_BLOCKS = 128;

  record Block(long number, long address, long bytes, Path file) {}

  private final Job job;
  private final Map<MemorySegment.Scope, Block> byScope = new WeakHashMap<>();
  private final Map<Block, WeakReference<MemorySegment.Scope>> files = new HashMap<>();
  private long made;
  private long bytesHeld;

  /** What may be held before the collector is asked to look for blocks that nobody uses. */
  private long bytesBeforeCollection = 256 << 20;

  public SharedBlocks(Job job) {
    this.job = job;
  }

  static String name(int owner, long number) {
    return "rank" + owner + "-block" + number;
  }

  /** Zeroed memory. It is ordinary native memory if it is small, or the host is short of room. */
  public synchronized MemorySegment allocate(long bytes) {
    if (bytesHeld > bytesBeforeCollection) {
      System.gc();
      removeUnused();
      bytesBeforeCollection = Math.max(bytesBeforeCollection, 2 * bytesHeld);
    } else {
      removeUnused();
    }
    long room = SharedFiles.folders(job).getFirst().toFile().getUsableSpace() / 4;
    if (bytes < LEAST_LENT_BYTES || bytes > room || files.size() == MOST_BLOCKS) {
      return Arena.ofAuto().allocate(bytes, Ring.LINE);
    }
    Path file = SharedFiles.create(job, name(job.rank(), made), bytes);
    MemorySegment memory = SharedFiles.map(file, Arena.ofAuto());
    Block block = new Block(made++, memory.address(), bytes, file);
    byScope.put(memory.scope(), block);
    files.put(block, new WeakReference<>(memory.scope()));
    bytesHeld += bytes;
    return memory;
  }

  /** Deletes the files, once no peer will read any more. The memory stays the program's. */
  public synchronized void close() {
    for (Block block : files.keySet()) {
      SharedFiles.delete(block.file());
    }
    files.clear();
    byScope.clear();
  }

  /** The block that a segment lies in, if any. */
  synchronized @Nullable Block find(MemorySegment segment) {
    return byScope.get(segment.scope());
  }

  private void removeUnused() {
    files.entrySet().removeIf(entry -> entry.getValue().refersTo(null) && remove(entry.getKey()));
  }

  /** Peers may still have the file mapped, and would keep its pages unless it were emptied. */
  private boolean remove(Block block) {
    try (RandomAccessFile file = new RandomAccessFile(block.file().toFile(), "rw")) {
      file.setLength(0);
    } catch (IOException expected) {
      // Some systems cannot empty a mapped file. Its pages go when the peers unmap it.
    }
    SharedFiles.delete(block.file());
    bytesHeld -= block.bytes();
    return true;
  }
}
