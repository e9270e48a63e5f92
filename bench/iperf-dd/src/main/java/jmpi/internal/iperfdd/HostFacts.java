package jmpi.internal.iperfdd;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Describes this host as a rank sees it, within a container's limits. */
final class HostFacts {
  private HostFacts() {}

  /** "host", cores, bytes of memory, processor and system, and JVM. */
  static String line() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.join(
        "\t",
        "host",
        Integer.toString(system.getAvailableProcessors()),
        Long.toString(system.getTotalMemorySize()),
        (processor(system.getArch()) + ", " + system.getName() + " " + system.getVersion())
            .replaceAll("\\s+", " "),
        System.getProperty("java.vendor") + " Java " + Runtime.version());
  }

  private static String processor(String architecture) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException notLinux) {
      return Objects.requireNonNullElse(System.getenv("PROCESSOR_IDENTIFIER"), architecture);
    }
  }
}
