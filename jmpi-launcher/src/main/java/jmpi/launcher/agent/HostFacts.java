package jmpi.launcher.agent;

import java.io.File;
import java.util.List;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.launcher.binding.Binder;

/** What {@code --check-hosts} says of this host. */
final class HostFacts {
  private HostFacts() {}

  /** Java's version, cores, NUMA nodes and free shared memory. */
  static List<String> gather() {
    File memory = new File(JobFiles.MEMORY_FOLDER);
    return List.of(
        System.getProperty("java.version"),
        Integer.toString(Runtime.getRuntime().availableProcessors()),
        Integer.toString(Binder.numaNodes()),
        memory.canWrite() ? (memory.getUsableSpace() >> 20) + " MB" : "none");
  }
}
