package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The memory of this JVM's host and container, without loading java.management. */
public final class HostMemory {
  // Read once, since each rank's command line asks several times.
  private static final long INSTALLED = readInstalled();
  private static final long LIMIT =
      limitMebibytes(new File("/proc/self/cgroup"), new File("/sys/fs/cgroup"));

  private HostMemory() {}

  /** What the host has, within the limit; or 0 where that cannot be had cheaply. */
  public static long usableMebibytes() {
    return Math.min(INSTALLED, LIMIT);
  }

  private static long readInstalled() {
    String firstLine = read(new File("/proc/meminfo")).split("\n", 2)[0];
    String kibibytes = firstLine.replaceAll("\\D", "");
    return kibibytes.isEmpty() ? 0 : Long.parseLong(kibibytes) >> 10;
  }

  /** The limit of the container or batch job; with none, more than any machine has. */
  public static long limitMebibytes() {
    return LIMIT;
  }

  /** The least limit of the process's cgroups and those above them, of version 2 or 1. */
  static long limitMebibytes(File memberships, File mounted) {
    String group = "";
    String groupOfVersion1 = "";
    for (String line : read(memberships).split("\n", -1)) {
      if (line.startsWith("0::")) {
        group = line.substring(line.indexOf('/'));
      } else if (line.contains(":memory:")) {
        groupOfVersion1 = line.substring(line.indexOf('/'));
      }
    }
    long bytes =
        Math.min(
            leastLimit(mounted, group, "memory.max"),
            leastLimit(new File(mounted, "memory"), groupOfVersion1, "memory.limit_in_bytes"));
    return bytes >> 20;
  }

  /** It ends at the top, which is where a container sees its own limit. */
  private static long leastLimit(File top, String group, String name) {
    long own = limitIn(new File(new File(top, group), name));
    return group.isEmpty()
        ? own
        : Math.min(own, leastLimit(top, group.substring(0, group.lastIndexOf('/')), name));
  }

  private static long limitIn(File file) {
    String text = read(file);
    try {
      return text.isEmpty() ? Long.MAX_VALUE : Long.parseLong(text);
    } catch (NumberFormatException maxOrBeyond) {
      return Long.MAX_VALUE;
    }
  }

  /** Empty if the file is missing or cannot be read. */
  private static String read(File file) {
    if (!file.exists()) {
      return "";
    }
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), US_ASCII).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
