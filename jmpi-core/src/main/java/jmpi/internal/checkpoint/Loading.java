package jmpi.internal.checkpoint;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.text.IoErrors;
import org.jspecify.annotations.Nullable;

/** A checkpoint being read by rank 0. All ranks call each method, and all get the same failure. */
public final class Loading implements AutoCloseable {
  private final Communicator ranks;
  private final Path file;
  private @Nullable FileInputStream stream;
  private @Nullable FrameReader reader;

  public Loading(Communicator ranks, Path folder) {
    this.ranks = ranks;
    this.file = folder.resolve(Format.FILE);
  }

  public Communicator ranks() {
    return ranks;
  }

  public Path file() {
    return file;
  }

  /** Whether there is anything to read. What cannot be told counts as there, to be reported. */
  public boolean exists() {
    boolean there = ranks.rank() == 0 && !Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
    return ranks.broadcast(there ? 1 : 0, 0) == 1;
  }

  /** Whether the run that saved it went on to its end. */
  public boolean isFinished() {
    boolean[] finished = {false};
    read(_ -> finished[0] = Folder.isFinished(file));
    return ranks.broadcast(finished[0] ? 1 : 0, 0) == 1;
  }

  /** An {@link IOException} of the step gives the reason why the checkpoint cannot be used. */
  public void read(FileStep<FrameReader> step) {
    new AllOrNone(ranks)
        .all(
            () -> {
              try {
                if (ranks.rank() == 0) {
                  step.run(reader != null ? reader : begin());
                }
              } catch (IOException e) {
                throw refusal(IoErrors.reason(e), e);
              }
            });
  }

  public long readLongOnAll() {
    long[] value = {0};
    read(from -> value[0] = from.readLong());
    return ranks.broadcast(value[0], 0);
  }

  /** Empty on the other ranks. */
  public byte[] readBytesOnFirst() {
    byte[][] value = {{}};
    read(from -> value[0] = from.readBytes());
    return value[0];
  }

  public byte[] readBytesOnAll() {
    return ranks.allGatherVarying(readBytesOnFirst());
  }

  /** Lets every rank decode what was read, and blames the checkpoint if any cannot. */
  public void check(Runnable decoding) {
    new AllOrNone(ranks)
        .all(
            () -> {
              try {
                decoding.run();
              } catch (RuntimeException e) {
                throw refusal("it holds other state: " + e.getMessage(), e);
              }
            });
  }

  /** Makes sure that all of the file was read. */
  public void finish() {
    read(FrameReader::finish);
  }

  /** Not collective. */
  @Override
  public void close() {
    try {
      if (stream != null) {
        stream.close();
      }
    } catch (IOException harmless) {
      // Nothing was written.
    }
  }

  private FrameReader begin() throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    stream = new FileInputStream(file.toFile());
    reader = new FrameReader(stream, Files.size(file));
    return reader;
  }

  private MpiException refusal(String reason, Exception cause) {
    return new MpiException(
        Kind.IO,
        "cannot resume from %s on %s: %s; move it away to start afresh"
            .formatted(file, ranks.hostName(0), reason),
        cause);
  }
}
