package jmpi.internal.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import jmpi.internal.datatype.RunVisitor;

/** One rank's handle on a file. Only the file's own thread uses it. */
final class Disk {
  /** What one system call moves at most, and the size of the buffers. */
  static final int PIECE_BYTES = 1 << 20;

  /** Below this length a run is cut out of one larger read, which costs less than many small. */
  static final int SHORT_RUN_BYTES = 4 << 10;

  private static final int SIEVE_BYTES = 64 << 10;

  private final FileChannel channel;
  private final Arena arena = Arena.ofConfined();
  private MemorySegment staging = MemorySegment.NULL;
  private MemorySegment sieve = MemorySegment.NULL;

  Disk(FileChannel channel) {
    this.channel = channel;
  }

  long size() throws IOException {
    return channel.size();
  }

  void setSize(long bytes) throws IOException {
    if (bytes > channel.size()) {
      write(bytes - 1, MemorySegment.ofArray(new byte[1]));
    } else {
      channel.truncate(bytes);
    }
  }

  void preallocate(long bytes) throws IOException {
    MemorySegment zeros = staging(bytes).fill((byte) 0);
    for (long end = channel.size(); end < bytes; end += zeros.byteSize()) {
      write(end, zeros.asSlice(0, Math.min(zeros.byteSize(), bytes - end)));
    }
  }

  void sync() throws IOException {
    channel.force(true);
  }

  void close() throws IOException {
    arena.close();
    channel.close();
  }

  /** Returns the bytes read, which are fewer than asked for at the end of the file. */
  long read(Transfer transfer) throws IOException {
    long done = 0;
    while (done < transfer.bytes()) {
      long bytes = transfer.piece(done, PIECE_BYTES);
      Reader reader = new Reader(memoryFor(transfer, done, bytes));
      visit(transfer.view(), transfer.position() + done, bytes, reader);
      done += transfer.isDirect() ? reader.filled : transfer.store(done, staging, reader.filled);
      if (reader.filled < bytes) {
        break;
      }
    }
    return done;
  }

  void write(Transfer transfer) throws IOException {
    long done = 0;
    while (done < transfer.bytes()) {
      long bytes = transfer.piece(done, PIECE_BYTES);
      MemorySegment memory = memoryFor(transfer, done, bytes);
      if (!transfer.isDirect()) {
        transfer.load(done, memory, bytes);
      }
      long[] taken = {0};
      visit(
          transfer.view(),
          transfer.position() + done,
          bytes,
          (address, length) -> {
            write(address, memory.asSlice(taken[0], length));
            taken[0] += length;
          });
      done += bytes;
    }
  }

  void write(long address, MemorySegment bytes) throws IOException {
    ByteBuffer buffer = bytes.asByteBuffer();
    while (buffer.hasRemaining()) {
      channel.write(buffer, address + buffer.position());
    }
  }

  private int read(long address, MemorySegment into) throws IOException {
    ByteBuffer buffer = into.asByteBuffer();
    while (buffer.hasRemaining() && channel.read(buffer, address + buffer.position()) >= 0) {
      // A read may stop short before the end of the file.
    }
    return buffer.position();
  }

  private MemorySegment memoryFor(Transfer transfer, long at, long bytes) {
    return transfer.isDirect()
        ? transfer.data().memory().asSlice(transfer.data().offset + at, bytes)
        : staging(bytes);
  }

  /** Starts small, since many files only ever see small accesses. */
  private MemorySegment staging(long bytes) {
    if (staging.byteSize() < Math.min(bytes, PIECE_BYTES)) {
      staging = arena.allocate(bytes <= SIEVE_BYTES ? SIEVE_BYTES : PIECE_BYTES);
    }
    return staging;
  }

  private interface RunAction {
    void run(long address, long bytes) throws IOException;
  }

  private static void visit(FileView view, long position, long bytes, RunAction action)
      throws IOException {
    RunVisitor visitor =
        (address, length) -> {
          try {
            action.run(address, length);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      view.forEachRun(position, bytes, visitor);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Fills memory from runs, until the file ends. */
  private final class Reader implements RunAction {
    private final MemorySegment memory;
    private long filled;
    private boolean ended;
    private long lastEnd = -SHORT_RUN_BYTES;
    private long sieveStart;
    private long sieveEnd;

    Reader(MemorySegment memory) {
      this.memory = memory;
    }

    @Override
    public void run(long address, long bytes) throws IOException {
      if (ended) {
        return;
      }
      boolean oversubscribed = bytes < SHORT_RUN_BYTES && address - lastEnd < SHORT_RUN_BYTES;
      long got =
          oversubscribed ? sift(address, bytes) : read(address, memory.asSlice(filled, bytes));
      filled += got;
      ended = got < bytes;
      lastEnd = address + bytes;
    }

    private long sift(long address, long bytes) throws IOException {
      if (address + bytes > sieveEnd) {
        sieve = sieve.byteSize() == 0 ? arena.allocate(SIEVE_BYTES) : sieve;
        sieveStart = address;
        sieveEnd = address + read(address, sieve);
      }
      long got = Math.min(bytes, sieveEnd - address);
      MemorySegment.copy(sieve, address - sieveStart, memory, filled, got);
      return got;
    }
  }
}
