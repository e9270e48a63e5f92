package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The memory of this JVM's host and container, without loading java.management. */
public final class HostMemory {
  private static final File SELF = new File("/proc/self");

  // Read once, since each rank's command line asks several times.
  private static final long INSTALLED = readInstalled();
  private static final long LIMIT =
      limitMebibytes(new File(SELF, "cgroup"), new File("/sys/fs/cgroup"));

  private HostMemory() {}

  /** What the host has, within the limit; or 0 where that cannot be had cheaply. */
  public static long usableMebibytes() {
    return Math.min(INSTALLED, LIMIT);
  }

  private static long readInstalled() {
    return number(new File("/proc/meminfo"), "MemTotal:") >> 10;
  }

  /** The limit on the virtual size of a process; with none, {@link Long#MAX_VALUE}. */
  public static long addressLimitMebibytes() {
    long bytes = number(new File(SELF, "limits"), "Max address space");
    return bytes == 0 ? Long.MAX_VALUE : bytes >> 20;
  }

  /** The virtual size of this process. */
  public static long virtualMebibytes() {
    return number(new File(SELF, "status"), "VmSize:") >> 10;
  }

  /** What the processes that started this one use of its cgroup's limit, if it has one. */
  public static long ancestorsMebibytes() {
    return LIMIT < INSTALLED ? ancestorsMebibytes(SELF) : 0;
  }

  /** The argument is a folder in /proc. Mapped files are left out, since the kernel drops those. */
  static long ancestorsMebibytes(File process) {
    long id = number(new File(process, "status"), "PPid:");
    File parent = new File(process.getParentFile(), Long.toString(id));
    if (id == 0 || !read(new File(parent, "cgroup")).equals(read(new File(process, "cgroup")))) {
      return 0;
    }
    return (number(new File(parent, "status"), "RssAnon:") >> 10) + ancestorsMebibytes(parent);
  }

  /** The number after the label that starts a line; 0 if there is none, as with "unlimited". */
  private static long number(File file, String label) {
    for (String line : read(file).split("\n", -1)) {
      if (line.startsWith(label)) {
        String word = line.substring(label.length()).strip().split(" ", 2)[0];
        return word.matches("[0-9]{1,18}") ? Long.parseLong(word) : 0;
      }
    }
    return 0;
  }

  /** The limit of the container or batch job; with none, more than any machine has. */
  public static long limitMebibytes() {
    return LIMIT;
  }

  /** The least limit of the process's cgroups and those above them, of version 2 or 1. */
  static long limitMebibytes(File memberships, File mounted) {
    String group = "";
    String groupOfVersion1 = "";
    String controllers = "memory";
    for (String line : read(memberships).split("\n", -1)) {
      if (line.startsWith("0::")) {
        group = line.substring(line.indexOf('/'));
      } else if (line.replace(',', ':').contains(":memory:")) {
        groupOfVersion1 = line.substring(line.indexOf('/'));
        // Controllers that are mounted together have one folder, such as cpu,memory.
        controllers = line.split(":", 3)[1];
      }
    }
    long bytes =
        Math.min(
            leastLimit(mounted, group, "memory.max"),
            leastLimit(new File(mounted, controllers), groupOfVersion1, "memory.limit_in_bytes"));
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
