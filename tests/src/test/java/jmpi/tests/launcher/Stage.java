package jmpi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Running;

/** A folder that holds a job's shared memory, and whose name marks the job's processes. */
record Stage(Path folder) {
  /** Runs {@link Scenario}. */
  Command scenario(String deed, Object... options) {
    return Product.jmpirun(List.of(options), Scenario.class, deed, folder)
        .env("JMPI_SHM_DIR", folder);
  }

  List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(folder.toString()))
        .toList();
  }

  private List<String> files() {
    return List.of(folder.toFile().list((_, name) -> name.startsWith("jmpi-")));
  }

  void assertClear() {
    assertThat(processes()).as("processes left").isEmpty();
    assertThat(files()).as("files left").isEmpty();
  }

  /** For a job whose jmpirun could not wait for the clearing up. */
  void awaitClear(Running job) {
    job.until(() -> processes().isEmpty() && files().isEmpty(), "processes and files to go");
  }

  Path script(String name, String body) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  /** Waits until so many ranks of a scenario are running, and gives the process of rank 1. */
  static long awaitRank1(Running job, int ranks) {
    job.awaitLines(ranks, "ready");
    return Long.parseLong(job.awaitLines(1, " rank 1 ").getFirst().split(" ", -1)[1]);
  }
}
