package jmpi.launcher.staging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.launcher.spi.LaunchException;

/** A folder whose files keep their names and places. */
final class FileTree extends StagedFiles {
  /** A host's shell starts several processes for each file. */
  private static final int MAX_ENTRIES = 5_000;

  private static final String TOP = "files";

  private final List<Path> files;

  FileTree(Path origin) throws IOException {
    super(origin);
    List<Path> contents =
        ClassFolder.contents(
            origin,
            path -> {
              throw LaunchException.usage(path + " cannot be read, and so not be copied to hosts");
            });
    if (contents.size() > MAX_ENTRIES) {
      throw LaunchException.usage(
          "%s holds over %d files and folders, which is too many to copy to hosts; pack them in an"
                  .formatted(origin, MAX_ENTRIES)
              + " archive, or put them on a shared file system and leave them out of --files");
    }
    files = contents.stream().filter(Files::isRegularFile).toList();
    if (files.isEmpty()) {
      throw LaunchException.usage(origin + " holds no file to copy to hosts");
    }
  }

  @Override
  List<Path> witnesses() {
    return files;
  }

  @Override
  List<Piece> pack() throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (Path file : files) {
      Piece piece = Piece.of(origin(), file);
      String name = TOP + "/" + piece.name();
      pieces.add(new Piece(name, piece.size(), piece.executable(), piece.source()));
    }
    return pieces;
  }

  @Override
  String entry() {
    return "/" + TOP;
  }
}
