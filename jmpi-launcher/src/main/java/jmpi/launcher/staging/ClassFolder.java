package jmpi.launcher.staging;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jmpi.launcher.spi.LaunchException;

/** A folder on the class path. It travels as a jar, since a shell unpacks many files slowly. */
final class ClassFolder extends StagedFiles {
  private static final int MAX_FILES = 50_000;
  private static final long MAX_BYTES = 128 << 20;
  private static final String JAR = "classes.jar";
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final List<Path> contents;

  ClassFolder(Path folder) throws IOException {
    super(folder);
    contents = contents(folder);
  }

  /** Sorted, without hidden and unreadable files, and cut off just past the limit. */
  static List<Path> contents(Path folder) throws IOException {
    return contents(folder, _ -> {});
  }

  /** The same, and each file or folder that is left out as unreadable is handed over. */
  static List<Path> contents(Path folder, Consumer<Path> unreadable) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes about) {
            if (path.equals(folder)) {
              return FileVisitResult.CONTINUE;
            }
            return isHidden(path) ? FileVisitResult.SKIP_SUBTREE : add(path);
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes about) {
            boolean wanted = about.isRegularFile() && !isHidden(path) && Files.isReadable(path);
            if (!wanted && !about.isOther()) {
              leaveOut(path);
            }
            return wanted ? add(path) : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) {
            leaveOut(path);
            return FileVisitResult.CONTINUE;
          }

          private void leaveOut(Path path) {
            if (!isHidden(path)) {
              unreadable.accept(path);
            }
          }

          private FileVisitResult add(Path path) {
            found.add(path);
            return found.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
          }
        });
    found.sort(null);
    return found;
  }

  /** With -cp . in a home folder, these would include the user's SSH keys. */
  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  /**
   * The newest class, and the newest file of any kind. In a folder that is too big to copy the
   * latter is left out: it may be a growing log, which would make a shared folder look different.
   */
  @Override
  List<Path> witnesses() {
    List<Path> files = contents.stream().filter(Files::isRegularFile).toList();
    Comparator<Path> byTime = Comparator.comparingLong(file -> file.toFile().lastModified());
    List<Path> newest =
        Stream.concat(
                files.stream().filter(f -> f.toString().endsWith(".class")).max(byTime).stream(),
                isTooBig() ? Stream.empty() : files.stream().max(byTime).stream())
            .toList();
    return newest.isEmpty() ? List.of(origin()) : newest;
  }

  private boolean isTooBig() {
    return contents.size() > MAX_FILES
        || contents.stream().mapToLong(file -> file.toFile().length()).sum() > MAX_BYTES;
  }

  @Override
  List<Piece> pack() throws IOException {
    if (isTooBig()) {
      throw LaunchException.usage(
          "not every host sees the class path folder %s, and it is too big to copy (over %d files"
                  .formatted(origin(), MAX_FILES)
              + " or 128 MiB); name a jar, or a folder with only the program's classes");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (Path path : contents) {
        boolean folder = Files.isDirectory(path);
        ZipEntry entry = new ZipEntry(Piece.nameOf(origin(), path) + (folder ? "/" : ""));
        entry.setTimeLocal(FIXED_TIME);
        jar.putNextEntry(entry);
        if (!folder) {
          Files.copy(path, jar);
        }
      }
    }
    return List.of(Piece.of(JAR, bytes.toByteArray()));
  }

  @Override
  String entry() {
    return "/" + JAR;
  }
}
