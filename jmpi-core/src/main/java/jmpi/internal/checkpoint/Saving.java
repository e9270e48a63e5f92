package jmpi.internal.checkpoint;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Objects;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.text.IoErrors;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint being written. Rank 0 writes a new file beside the last one, and renames it only
 * once it is whole on the disk. All ranks call each method, and all get the same failure.
 */
public final class Saving implements AutoCloseable {
  private static final String PARTIAL = ".partial";

  private interface Step {
    void run() throws IOException;
  }

  private record Open(Path partial, FileOutputStream stream) {}

  private final Communicator ranks;
  private final Folder folder;
  private @Nullable Open open;
  private @Nullable FrameWriter writer;

  public Saving(Communicator ranks, Folder folder) {
    this.ranks = ranks;
    this.folder = folder;
  }

  public Communicator ranks() {
    return ranks;
  }

  /** Has rank 0 lock the folder, and waits so long for another job to give it up. */
  public void takeFolder(Duration patience) {
    onFirstRank(() -> folder.take(patience));
  }

  public void write(FileStep<FrameWriter> step) {
    onFirstRank(() -> step.run(writer != null ? writer : begin()));
  }

  /** Makes what was written the folder's checkpoint. */
  public void commit() {
    write(
        file -> {
          Open whole = Objects.requireNonNull(open);
          file.finish();
          whole.stream.getFD().sync();
          whole.stream.close();
          Files.move(
              whole.partial, folder.path().resolve(Format.FILE), StandardCopyOption.ATOMIC_MOVE);
          open = null;
          syncFolder();
        });
  }

  /** Removes what was not committed. Not collective. */
  @Override
  public void close() {
    if (open != null) {
      try {
        open.stream.close();
        Files.deleteIfExists(open.partial);
      } catch (IOException left) {
        // The next save removes it.
      }
    }
  }

  private FrameWriter begin() throws IOException {
    Files.createDirectories(folder.path());
    try (DirectoryStream<Path> killed =
        Files.newDirectoryStream(folder.path(), Format.FILE + ".*" + PARTIAL)) {
      for (Path partial : killed) {
        Files.deleteIfExists(partial);
      }
    }
    // A name of its own, lest two jobs should write one file where the file system has no locks.
    String unique = "." + ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime());
    Path partial = Files.createFile(folder.path().resolve(Format.FILE + unique + PARTIAL));
    // Unlike a channel, a stream is not closed by an interrupt.
    open = new Open(partial, new FileOutputStream(partial.toFile()));
    writer = new FrameWriter(open.stream);
    return writer;
  }

  private void syncFolder() {
    // Unlike a FileChannel, this one is not closed by an interrupt.
    try (AsynchronousFileChannel entries = AsynchronousFileChannel.open(folder.path())) {
      entries.force(true);
    } catch (IOException unsupported) {
      // Windows opens no folder. Either name that a power cut leaves is a whole checkpoint.
    }
  }

  private void onFirstRank(Step step) {
    new AllOrNone(ranks)
        .all(
            () -> {
              try {
                if (ranks.rank() == 0) {
                  step.run();
                }
              } catch (IOException e) {
                throw new MpiException(
                    Kind.IO,
                    "cannot save a checkpoint in %s on %s: %s"
                        .formatted(folder.path(), ranks.hostName(0), IoErrors.reason(e)),
                    e);
              }
            });
  }
}
