package jmpi.launcher.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The memory of this JVM's host and container, without loading java.management. */
public final class HostMemory {
  /** Cgroups of version 2 and 1. A container sees its own at the top. */
  private static final List<String> FILES =
      List.of("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes");

  private HostMemory() {}

  /** What the host has, or 0 where that cannot be had cheaply. */
  public static long installedMebibytes() {
    try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/meminfo"))) {
      return Long.parseLong(String.valueOf(lines.readLine()).replaceAll("\\D", "")) >> 10;
    } catch (IOException | NumberFormatException e) {
      return 0;
    }
  }

  /** The container's limit; with none, more than any machine has. */
  public static long limitMebibytes() {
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
