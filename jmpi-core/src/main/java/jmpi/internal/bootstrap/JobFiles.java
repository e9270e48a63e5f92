package jmpi.internal.bootstrap;

import java.io.File;
import java.nio.file.Files;
import java.util.Collection;

/** The files and folders named {@code jmpi-JOBID-*}, which whoever outlives a job removes. */
public final class JobFiles {
  /** The folder that is in memory, where a system has one. */
  public static final String MEMORY_FOLDER = "/dev/shm";

  private JobFiles() {}

  /** How the names of a job's files begin. */
  public static String prefix(String jobId) {
    return "jmpi-".concat(jobId).concat("-");
  }

  /** Removes the job's files from these folders, as far as the system allows. */
  public static void remove(String jobId, Collection<String> folders) {
    String prefix = prefix(jobId);
    for (String folder : folders) {
      String[] names = new File(folder).list();
      for (int i = 0; names != null && i < names.length; i++) {
        if (names[i].startsWith(prefix)) {
          removeTree(new File(folder, names[i]));
        }
      }
    }
  }

  /** Removes a file or folder, as far as the system allows. It follows no link. */
  public static void removeTree(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (int i = 0; children != null && i < children.length; i++) {
      removeTree(children[i]);
    }
    file.delete();
  }
}
