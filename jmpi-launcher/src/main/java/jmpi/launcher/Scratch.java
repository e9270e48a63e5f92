package jmpi.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.internal.text.IoErrors;
import jmpi.launcher.agent.Watchdog;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** Temporary folders that go when jmpirun does, however it ends. */
final class Scratch implements AutoCloseable {
  private final String name;
  private @Nullable Watchdog watchdog;

  /** Their names differ from the job's, whose files go as soon as this host's ranks have ended. */
  Scratch(String jobId) {
    name = jobId + "s";
  }

  Path newFolder() {
    if (watchdog == null) {
      watchdog = new Watchdog(name);
    }
    try {
      return Files.createTempDirectory(JobFiles.prefix(name));
    } catch (IOException e) {
      throw LaunchException.failure("cannot make a temporary folder: " + IoErrors.reason(e));
    }
  }

  @Override
  public void close() {
    if (watchdog != null) {
      watchdog.close();
    }
  }
}
