package jmpi.launcher.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The memory limit of the container that this JVM is in, without loading java.management. */
final class MemoryLimit {
  /** Cgroups of version 2 and 1. A container sees its own at the top. */
  private static final List<String> FILES =
      List.of("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes");

  private MemoryLimit() {}

  /** In MiB; with no limit, more than any machine has. */
  static long mebibytes() {
    for (String name : FILES) {
      if (new File(name).exists()) {
        try (InputStream in = new FileInputStream(name)) {
          return Long.parseLong(new String(in.readAllBytes(), US_ASCII).strip()) >> 20;
        } catch (IOException | NumberFormatException ignored) {
          // It says "max".
        }
      }
    }
    return Long.MAX_VALUE >> 20;
  }
}
