package jmpi.internal.transport.shm;

import static java.nio.channels.FileChannel.MapMode.READ_WRITE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.JobFiles;

/** Files that the ranks of a host map to share memory, readable by their user alone. */
public final class SharedFiles {
  private static final Path MEMORY_FOLDER = Path.of(JobFiles.MEMORY_FOLDER);
  private static final int ZEROS_BYTES = 64 << 10;

  private SharedFiles() {}

  /** The folders to try, best first. */
  public static List<Path> folders(Job job) {
    List<Path> folders = new ArrayList<>();
    Path best = job.setting("shm.dir").map(Path::of).orElse(MEMORY_FOLDER);
    if (!best.equals(MEMORY_FOLDER) || Files.isDirectory(best)) {
      folders.add(best.toAbsolutePath());
    }
    folders.add(Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath());
    return folders;
  }

  /**
   * Makes a file of zeros in the first folder that has room, and says so if that is a later one.
   */
  public static Path create(Job job, String name, long bytes) {
    String problem = "";
    for (Path folder : folders(job)) {
      Path file = folder.resolve(JobFiles.prefix(job.id()).concat(name));
      try {
        reserve(file, bytes);
        if (!problem.isEmpty()) {
          job.notice(problem + "; sharing memory through " + folder + ", which may be slower");
        }
        return file;
      } catch (IOException e) {
        problem = "host " + job.hostName(job.rank()) + " has no room for jmpi's files in " + folder;
      }
    }
    throw new MpiException(
        Kind.IO, "rank " + job.rank() + ": " + problem + "; it needs " + bytes + " bytes");
  }

  /** The file that another rank of this host has made under a name. */
  static Path find(Job job, String name) {
    List<Path> files =
        folders(job).stream()
            .map(folder -> folder.resolve(JobFiles.prefix(job.id()) + name))
            .toList();
    return files.stream().filter(Files::exists).findFirst().orElse(files.getFirst());
  }

  /** Maps a whole file for as long as the arena lives, even if the file is deleted before. */
  public static MemorySegment map(Path file, Arena arena) {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
          return channel.map(READ_WRITE, 0, channel.size(), arena);
        } catch (ClosedByInterruptException e) {
          // The interrupt was meant for the program, and has only cost this channel.
        } catch (IOException e) {
          throw new MpiException(Kind.IO, "cannot map the shared memory in " + file + ": " + e, e);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * The same for a small file. The channel's own buffer would need no arena, but is made by
   * reflection, which takes a quarter of a small job's time.
   */
  static ByteBuffer mapBuffer(Path file, Arena arena) {
    return map(file, arena).asByteBuffer();
  }

  /** Deletes a file if the system allows it while mapped; if not, the agent does in the end. */
  public static void delete(Path file) {
    file.toFile().delete();
  }

  /** Writes every byte, since touching a mapped page for which there is no room kills the JVM. */
  private static void reserve(Path file, long bytes) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file,
          PosixFilePermissions.asFileAttribute(
              Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE)));
    } else {
      Files.createFile(file);
    }
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      byte[] zeros = new byte[ZEROS_BYTES];
      for (long left = bytes; left > 0; left -= ZEROS_BYTES) {
        out.write(zeros, 0, (int) Math.min(left, ZEROS_BYTES));
      }
    } catch (IOException e) {
      delete(file);
      throw e;
    }
  }
}
