package jmpi.launcher.control;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * The folder with a socket for each of the user's jobs on this machine. Whoever can open a socket
 * can resize its job, so the folder must be the user's own and closed to others.
 */
final class JobsFolder {
  private static final String VARIABLE = "JMPI_JOBS_DIR";
  private static final String OWNER_ONLY = "rwx------";

  private JobsFolder() {}

  /** Makes the folder if need be, and checks it. */
  static Path open() throws IOException {
    Path folder = path();
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createDirectories(folder); // There, each user has a temporary folder.
    }
    var closed = PosixFilePermissions.fromString(OWNER_ONLY);
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(closed));
    var found = Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!found.isDirectory() || !found.permissions().equals(closed) || !isOwn(folder, found)) {
      throw new IOException(
          "%s is not a folder of your own with mode 700; mend that, or set %s"
              .formatted(folder, VARIABLE));
    }
    return folder;
  }

  private static Path path() {
    String chosen = System.getenv(VARIABLE);
    if (chosen != null && !chosen.isEmpty()) {
      return Path.of(chosen).toAbsolutePath();
    }
    String user = System.getProperty("user.name").replaceAll("[^\\w.-]", "_");
    return Path.of(System.getProperty("java.io.tmpdir"), ".jmpi-jobs-" + user).toAbsolutePath();
  }

  /** By a new file's owner, since a container's user may have no name to compare. */
  private static boolean isOwn(Path folder, PosixFileAttributes found) {
    try {
      Path probe = Files.createTempFile(folder, ".", "");
      try {
        return Files.getOwner(probe).equals(found.owner());
      } finally {
        Files.delete(probe);
      }
    } catch (IOException e) {
      return false;
    }
  }
}
