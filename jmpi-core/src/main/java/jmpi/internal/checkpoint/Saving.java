package jmpi.internal.checkpoint;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.file.Agreement;
import jmpi.internal.file.Reasons;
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
  private final Path folder;
  private @Nullable Open open;
  private @Nullable FrameWriter writer;

  public Saving(Communicator ranks, Path folder) {
    this.ranks = ranks;
    this.folder = folder;
  }

  public Communicator ranks() {
    return ranks;
  }

  /** Fails now if the folder is of no use, and not hours later at the first save. */
  public void checkFolder() {
    onFirstRank(
        () -> {
          if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException("it is not a folder");
          }
          if (!Files.isWritable(Files.createDirectories(folder))) {
            throw new IOException("permission denied");
          }
        });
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
          Files.move(whole.partial, folder.resolve(Format.FILE), StandardCopyOption.ATOMIC_MOVE);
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
    Files.createDirectories(folder);
    try (DirectoryStream<Path> killed =
        Files.newDirectoryStream(folder, Format.FILE + ".*" + PARTIAL)) {
      for (Path partial : killed) {
        Files.deleteIfExists(partial);
      }
    }
    // A name of its own, lest two jobs that share the folder by mistake should write one file.
    String unique = "." + ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime());
    Path partial = Files.createFile(folder.resolve(Format.FILE + unique + PARTIAL));
    // Unlike a channel, a stream is not closed by an interrupt.
    open = new Open(partial, new FileOutputStream(partial.toFile()));
    writer = new FrameWriter(open.stream);
    return writer;
  }

  private void syncFolder() {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException unsupported) {
      // Windows opens no folder. Either name that a power cut leaves is a whole checkpoint.
    }
  }

  private void onFirstRank(Step step) {
    new Agreement(ranks)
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
                        .formatted(folder, ranks.hostName(0), Reasons.of(e)),
                    e);
              }
            });
  }
}
