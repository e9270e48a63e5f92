package jmpi.internal.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jmpi.internal.text.IoErrors;
import org.jspecify.annotations.Nullable;

/**
 * Rank 0's hold on a checkpoint folder. The lock is the operating system's, so it ends with its
 * process, however that ends.
 */
public final class Folder {
  private static final String LOCK = ".lock";
  private static final long RETRY_NANOS = 50_000_000;

  private final Path root;
  private final Consumer<String> notices;
  private final ArrayDeque<Closeable> held = new ArrayDeque<>();

  /** Its text is a process, and the number of computations that it has ended here, well or not. */
  private @Nullable RandomAccessFile lock;

  private int endedBefore;

  public Folder(Path root, Consumer<String> notices) {
    this.root = root;
    this.notices = notices;
  }

  /**
   * Computations that follow each other in one process have the same arguments, so a place each.
   */
  public Path path() {
    return endedBefore == 0 ? root : root.resolve("computation-" + (endedBefore + 1));
  }

  /** Makes the folder and locks it, unless this rank has. Waits so long for another job to end. */
  void take(Duration patience) throws IOException {
    if (lock != null) {
      return;
    }
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new IOException("it is not a folder");
    }
    if (!Files.isWritable(Files.createDirectories(root))) {
      throw new IOException("permission denied");
    }
    long start = System.nanoTime();
    while (!tryLock()) {
      release();
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new IOException("another job is using it; give each job a folder of its own");
      }
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }

  /** Counts this computation, and if it has finished, marks its checkpoint so. */
  public void end(boolean finished) {
    if (lock == null) {
      return;
    }
    Path file = path().resolve(Format.FILE);
    try {
      lock.setLength(0);
      lock.writeBytes(process() + (endedBefore + 1) + "\n");
      if (finished && Files.exists(file) && !isFinished(file)) {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rwd")) {
          out.seek(out.length());
          out.write(Format.FINISHED.getBytes(US_ASCII));
        }
      }
    } catch (IOException e) {
      notices.accept(
          "cannot note that the run of %s has ended: %s; the next run will resume from it"
              .formatted(file, IoErrors.reason(e)));
    }
  }

  public void release() {
    lock = null;
    while (!held.isEmpty()) {
      try {
        held.pop().close();
      } catch (IOException harmless) {
        // The descriptor is gone all the same, and the lock with it.
      }
    }
  }

  static boolean isFinished(Path file) throws IOException {
    byte[] mark = Format.FINISHED.getBytes(US_ASCII);
    byte[] end = new byte[mark.length];
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(Math.max(in.length() - end.length, 0));
      return in.read(end) == end.length && Arrays.equals(end, mark);
    }
  }

  private boolean tryLock() throws IOException {
    try {
      excludeThisJvm();
      RandomAccessFile file = new RandomAccessFile(root.resolve(LOCK).toFile(), "rw");
      held.push(file);
      if (isLockedElsewhere(file)) {
        return false;
      }
      String line = String.valueOf(file.readLine());
      String count = line.startsWith(process()) ? line.substring(process().length()) : "";
      endedBefore = count.matches("[0-9]{1,9}") ? Integer.parseInt(count) : 0;
      lock = file;
      return true;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /**
   * POSIX drops a process's lock when it closes any descriptor of the file, so a second job of this
   * JVM must not even open it. The JDK refuses that job a lock on the folder itself.
   */
  private void excludeThisJvm() {
    try {
      FileChannel folder = FileChannel.open(root);
      held.push(folder);
      var _ = folder.tryLock(0, Long.MAX_VALUE, true);
    } catch (IOException unsupported) {
      // Windows opens no folder, and has no such rule.
    }
  }

  private boolean isLockedElsewhere(RandomAccessFile file) {
    try {
      return file.getChannel().tryLock() == null;
    } catch (IOException e) {
      notices.accept(
          "cannot lock %s: %s; nothing keeps a second job out of it"
              .formatted(root, IoErrors.reason(e)));
      return false;
    }
  }

  /** With the start, since a container's process has the same id every time. */
  private static String process() {
    ProcessHandle self = ProcessHandle.current();
    return self.pid() + " " + self.info().startInstant().map(String::valueOf).orElse("") + " ";
  }
}
