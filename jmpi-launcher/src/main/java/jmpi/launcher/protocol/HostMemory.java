package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory of this JVM's host and container, without loading java.management. */
public final class HostMemory {
  private HostMemory() {}

  /** What the host has, or 0 where that cannot be had cheaply. */
  public static long installedMebibytes() {
    try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/meminfo"))) {
      return Long.parseLong(String.valueOf(lines.readLine()).replaceAll("\\D", "")) >> 10;
    } catch (IOException | NumberFormatException e) {
      return 0;
    }
  }

  /** The limit of the container or batch job; with none, more than any machine has. */
  public static long limitMebibytes() {
    return limitMebibytes(new File("/proc/self/cgroup"), new File("/sys/fs/cgroup"));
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
