package jmpi.internal.iperfdd;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;
import jmpi.internal.text.IoErrors;

/**
 * Writes a new file and reads it back, past the page cache, as {@code dd bs=1M oflag=direct
 * conv=fsync} and {@code dd bs=1M iflag=direct} do.
 */
record DiskProbe(Path folder, int megabytes) {
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int PAGE_BYTES = 4096;
  private static final List<String> PROBES = List.of("disk-write", "disk-read");

  List<Reading> measure() {
    List<Reading> readings = new ArrayList<>();
    try (Arena arena = Arena.ofConfined();
        FileChannel file = open()) {
      ByteBuffer block = arena.allocate(BLOCK_BYTES, BLOCK_BYTES).asByteBuffer();
      readings.add(write(file, block));
      readings.add(read(file, block));
    } catch (IOException e) {
      String reason = IoErrors.reason(e);
      String failure = folder.toAbsolutePath().normalize() + ": " + reason;
      for (String probe : PROBES.subList(readings.size(), PROBES.size())) {
        readings.add(Reading.failed(probe, 1, "MB/s", size(), failure));
      }
    }
    return readings;
  }

  /** The file loses its name as soon as the system allows, so that not even a kill leaves it. */
  private FileChannel open() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("no such folder");
    }
    long free = Files.getFileStore(folder).getUsableSpace();
    if (free < bytes()) {
      throw new IOException("only " + free / 1_000_000 + " MB are free");
    }
    Path name = folder.resolve(".jmpi-probe-" + UUID.randomUUID());
    try {
      return FileChannel.open(name, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE, direct());
    } catch (AccessDeniedException e) {
      throw e;
    } catch (IOException | UnsupportedOperationException e) {
      // A file system that refuses direct access does so after it has made the file.
      Files.deleteIfExists(name);
      throw new IOException(
          "cannot make a file that bypasses the page cache (" + e.getMessage() + ")", e);
    }
  }

  /** The JDK exports this option, but javac warns of it in a way that cannot be suppressed. */
  private static OpenOption direct() {
    try {
      return (OpenOption)
          Class.forName("com.sun.nio.file.ExtendedOpenOption").getField("DIRECT").get(null);
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException("this Java lacks the module jdk.unsupported", e);
    }
  }

  private Reading write(FileChannel file, ByteBuffer block) throws IOException {
    byte[] noise = new byte[BLOCK_BYTES];
    RandomGenerator.getDefault().nextBytes(noise);
    block.put(noise);
    long start = System.nanoTime();
    for (long position = 0; position < bytes(); position += BLOCK_BYTES) {
      block.clear();
      // No two pages are alike, so that storage can neither compress nor share them.
      for (int page = 0; page < BLOCK_BYTES; page += PAGE_BYTES) {
        block.putLong(page, position + page);
      }
      while (block.hasRemaining()) {
        file.write(block, position + block.position());
      }
    }
    file.force(true);
    return Reading.throughput("disk-write", 1, bytes(), System.nanoTime() - start, size());
  }

  private Reading read(FileChannel file, ByteBuffer block) throws IOException {
    long start = System.nanoTime();
    for (long position = 0; position < bytes(); position += BLOCK_BYTES) {
      block.clear();
      while (block.hasRemaining()) {
        if (file.read(block, position + block.position()) < 0) {
          throw new EOFException("the file is shorter than it was written");
        }
      }
      if (block.getLong(0) != position) {
        throw new IOException("the file does not hold what was written");
      }
    }
    return Reading.throughput("disk-read", 1, bytes(), System.nanoTime() - start, size());
  }

  private long bytes() {
    return Math.ceilDiv(megabytes * 1_000_000L, BLOCK_BYTES) * BLOCK_BYTES;
  }

  private String size() {
    return megabytes + " MB";
  }
}
