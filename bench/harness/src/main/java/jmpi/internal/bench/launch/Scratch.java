package jmpi.internal.bench.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder that goes away with all it holds. */
public final class Scratch implements AutoCloseable {
  private final Path folder;
  private final Cleanup cleanup;

  /** Makes the folder. */
  public Scratch() throws IOException {
    Path made = Files.createTempDirectory("jmpibench-");
    folder = made;
    cleanup = new Cleanup(() -> delete(made));
  }

  /** The folder. */
  public Path folder() {
    return folder;
  }

  private static void delete(Path folder) {
    try {
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      // What stays in the system's temporary folder is not worth failing a measurement for.
    }
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
