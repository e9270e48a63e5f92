package jmpi.queue.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.security.auth.module.UnixSystem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;

/**
 * The folder that holds a queue. Whoever can open its socket can run commands as the queue's owner,
 * so the folder must be the caller's own, and closed to everybody else.
 */
public record QueueFolder(Path path) {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  /** Makes the folder if need be. One that is still empty is closed to others. */
  public static QueueFolder create(Path path) {
    try {
      Files.createDirectories(path, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      try (Stream<Path> files = Files.list(path)) {
        if (files.findAny().isEmpty() && isOwn(path)) {
          Files.setPosixFilePermissions(path, OWNER_ONLY);
        }
      }
      return checked(path);
    } catch (IOException e) {
      throw CommandException.cannot("use the folder " + path, e);
    }
  }

  /** The folder of a queue that has been started before. */
  public static QueueFolder open(Path path) {
    try {
      if (Files.notExists(new QueueFolder(path).journal())) {
        throw CommandException.badInput("there is no queue in " + path + "; run jmpiq start");
      }
      return checked(path);
    } catch (IOException e) {
      throw CommandException.cannot("use the folder " + path, e);
    }
  }

  private static QueueFolder checked(Path path) throws IOException {
    Path real = path.toRealPath();
    if (!isPrivate(real)) {
      throw CommandException.badInput(
          path + " must be a folder of your own with mode 700, or others could use the queue");
    }
    return new QueueFolder(real);
  }

  /** Whether it is the caller's own, and closed to everybody else. */
  public static boolean isPrivate(Path folder) throws IOException {
    return isOwn(folder) && Files.getPosixFilePermissions(folder).equals(OWNER_ONLY);
  }

  /** By number, since a container's user may have no name. */
  private static boolean isOwn(Path file) throws IOException {
    return Integer.toUnsignedLong((Integer) Files.getAttribute(file, "unix:uid"))
        == new UnixSystem().getUid();
  }

  /** The lock is the operating system's, so that of a killed queue is gone with it. */
  public Closeable lock() throws IOException {
    FileChannel file = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
    if (file.tryLock() == null) {
      file.close();
      throw CommandException.failed("a queue is running in " + path + " already");
    }
    return file;
  }

  /** Waits until no queue holds the lock. */
  public void awaitUnlocked() throws IOException {
    try (FileChannel file = FileChannel.open(path.resolve("lock"), CREATE, WRITE)) {
      file.lock();
    }
  }

  public Path journal() {
    return path.resolve("journal");
  }

  public Path socket() {
    return path.resolve("socket");
  }

  public Path log() {
    return path.resolve("log");
  }

  /** A link to the hostfile of the last start. */
  public Path hostfile() {
    return path.resolve("hostfile");
  }

  /** The power settings, or a link to them. */
  public Path powerFile() {
    return path.resolve("power.toml");
  }

  public Path job(int id) {
    return path.resolve("jobs").resolve(Integer.toString(id));
  }
}
