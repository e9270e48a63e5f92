package jmpi.miniapps.cloverleaf;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import jmpi.Communicator;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.Run;

/**
 * Where snapshots go. If the working folder has an earlier run's, they go to a folder inside it,
 * and replace those only once this run has succeeded. A resumed run finds that folder again.
 */
final class SnapshotFolder {
  static final String LIST = "clover.visit";

  private static final String STAGE = "clover.partial";

  private final Run run;
  private final boolean staged;
  private final boolean firstOnHost;

  /** Collective. */
  SnapshotFolder(Run run, boolean fresh) {
    this.run = run;
    Communicator world = run.world();
    staged = world.broadcast(Files.exists(run.path(fresh ? LIST : STAGE)) ? 1 : 0, 0) == 1;
    try (Communicator host = world.splitByHost(0)) {
      firstOnHost = host.rank() == 0;
    }
    if (fresh) {
      run.check(this::removeAFailedRuns);
    }
  }

  /** The place of a file to be written. */
  Path resolve(String name) throws IOException {
    return staged ? Files.createDirectories(run.path(STAGE)).resolve(name) : run.path(name);
  }

  void publish() {
    for (File file : stagedFiles()) {
      try {
        Files.move(file.toPath(), run.path(file.getName()), ATOMIC_MOVE);
      } catch (NoSuchFileException e) {
        // Another host with the same file system has moved it.
      } catch (IOException e) {
        throw CommandException.cannot("write " + file.getName(), e);
      }
    }
    removeStage();
  }

  private void removeAFailedRuns() {
    stagedFiles().forEach(File::delete);
    removeStage();
  }

  private List<File> stagedFiles() {
    File[] files = firstOnHost ? run.path(STAGE).toFile().listFiles() : null;
    return files == null ? List.of() : List.of(files);
  }

  private void removeStage() {
    if (firstOnHost && Files.isDirectory(run.path(STAGE))) {
      run.path(STAGE).toFile().delete();
    }
  }
}
