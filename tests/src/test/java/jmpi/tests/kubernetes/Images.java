package jmpi.tests.kubernetes;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jmpi.tests.Product;

/** What stands in for images: this machine's /usr, with things added or hidden. */
final class Images {
  /** Laid out as the Containerfile's: jmpi and Java under /opt, and no OpenSSH. */
  static final String JMPI = "jmpi:0.1.0";

  /** No jmpi, but OpenSSH, a C compiler, Open MPI as mpirun, and MPICH as mpirun.mpich. */
  static final String NATIVE = "my-open-mpi:1";

  private static final String PATH = "/usr/sbin:/usr/bin:/sbin:/bin";

  private Images() {}

  static boolean exists(String image) {
    return image.equals(JMPI) || image.equals(NATIVE);
  }

  static List<String> variables(String image) {
    return image.equals(JMPI)
        ? List.of("PATH=/opt/jmpi/bin:/opt/java/bin:" + PATH, "JAVA_HOME=/opt/java")
        : List.of("PATH=/opt/mpi/bin:" + PATH, "NCCL_DEBUG=WARN", "NVIDIA_VISIBLE_DEVICES=all");
  }

  /** Lines for pod.sh. Those files that the image adds are made in the pod's folder. */
  static List<String> mounts(String image, Path folder) throws IOException {
    List<String> mounts = new ArrayList<>(List.of("ro /usr /usr", "ro /sys /sys"));
    for (String device : List.of("null", "zero", "full", "random", "urandom")) {
      mounts.add("rw /dev/%1$s /dev/%1$s".formatted(device));
    }
    try (DirectoryStream<Path> needed =
        Files.newDirectoryStream(Path.of("/etc"), "{alternatives,ld.so.cache,java*,openmpi}")) {
      needed.forEach(path -> mounts.add("ro " + path + " " + path));
    }
    if (image.equals(JMPI)) {
      mounts.add("ro /opt/jmpi " + Product.home());
      mounts.add("ro /opt/java " + System.getProperty("java.home"));
      for (String hidden : List.of("/usr/bin/ssh", "/usr/sbin/sshd")) {
        if (Files.exists(Path.of(hidden))) {
          mounts.add("ro " + hidden + " /dev/null");
        }
      }
    } else {
      Path bin = Files.createDirectory(folder.resolve("bin"));
      Files.createSymbolicLink(bin.resolve("mpirun"), Path.of("/usr/bin/mpirun.openmpi"));
      mounts.add("ro /opt/mpi/bin " + bin);
    }
    return mounts;
  }
}
