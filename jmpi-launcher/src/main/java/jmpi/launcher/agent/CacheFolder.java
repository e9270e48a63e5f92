package jmpi.launcher.agent;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The user's folder of program caches, which has one folder of files for each. */
record CacheFolder(Path path) {
  static final long MAX_BYTES = 256L << 20;

  /** What an entry counts at least, so that their number is bounded too. */
  private static final long MIN_ENTRY_BYTES = 1 << 20;

  private record Entry(File folder, long lastUsed) {}

  /** Empty without a home, or if the folder would be another user's, as under sudo. */
  static Optional<CacheFolder> of(Map<String, String> environment) throws IOException {
    String chosen = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path caches =
        chosen.isEmpty()
            ? Path.of(environment.getOrDefault("HOME", ""), ".cache")
            : Path.of(chosen);
    Path path = caches.resolve("jmpi/programs-1");
    return path.isAbsolute() && isOwn(path) ? Optional.of(new CacheFolder(path)) : Optional.empty();
  }

  /** A cache is code that ranks run, so nobody else may be able to put one there. */
  private static boolean isOwn(Path path) throws IOException {
    Path existing = path;
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    PosixFileAttributes facts = Files.readAttributes(existing, PosixFileAttributes.class);
    boolean open =
        facts.permissions().contains(PosixFilePermission.GROUP_WRITE)
            || facts.permissions().contains(PosixFilePermission.OTHERS_WRITE);
    return facts.owner().getName().equals(System.getProperty("user.name"))
        && !(open && existing.equals(path));
  }

  void create(Path entry) throws IOException {
    Files.createDirectories(
        entry, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Removes the entries that were used longest ago. A JVM that has mapped one keeps it. */
  void trim() {
    List<Entry> entries = new ArrayList<>();
    for (File folder : list(path.toFile())) {
      if (!Files.isSymbolicLink(folder.toPath())) {
        entries.add(new Entry(folder, folder.lastModified()));
      }
    }
    entries.sort(Comparator.comparingLong(Entry::lastUsed).reversed());
    long total = 0;
    for (Entry entry : entries) {
      List<File> files = list(entry.folder());
      total += Math.max(MIN_ENTRY_BYTES, files.stream().mapToLong(File::length).sum());
      if (total > MAX_BYTES) {
        files.forEach(File::delete);
        entry.folder().delete();
      }
    }
  }

  private static List<File> list(File folder) {
    File[] files = folder.listFiles();
    return files == null ? List.of() : List.of(files);
  }
}
