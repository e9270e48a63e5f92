package jmpi.internal.diagnosis;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists virtual threads, which the JDK shows only in a thread dump that it writes to a file. */
final class VirtualThreads {
  private static final int KNOWN_RELEASE = 25;
  private static final int MOST_NAMES = 8;
  private static final Pattern HEADING = Pattern.compile("#(\\d+) \"(.*)\"( virtual)?.*");
  private static final List<String> UNKNOWN = List.of("any virtual ones, which cannot be listed");

  private VirtualThreads() {}

  /** A dump is dear. The first virtual thread starts a helper thread, which stays for good. */
  static boolean mayExist(Set<Thread> platformThreads) {
    return Runtime.version().feature() != KNOWN_RELEASE
        || platformThreads.stream().anyMatch(each -> each.getName().startsWith("VirtualThread-"));
  }

  static boolean belongsToScheduler(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null && group.getName().equals("CarrierThreads");
  }

  /** The names of some living ones that are not among these. */
  static List<String> namesBeside(Set<Thread> waiting) {
    if (System.getProperty("jdk.trackAllThreads", "").equalsIgnoreCase("false")
        || ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return UNKNOWN;
    }
    try {
      Path folder = Files.createTempDirectory("jmpi-threads");
      Path dump = folder.resolve("dump").toAbsolutePath();
      try {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        return read(dump, waiting);
      } finally {
        Files.deleteIfExists(dump);
        Files.delete(folder);
      }
    } catch (IOException | RuntimeException e) {
      return UNKNOWN;
    }
  }

  private static List<String> read(Path dump, Set<Thread> waiting) throws IOException {
    Set<Long> known = waiting.stream().map(Thread::threadId).collect(Collectors.toSet());
    List<String> names = new ArrayList<>();
    boolean understood = false;
    try (Stream<String> lines = Files.lines(dump, StandardCharsets.UTF_8)) {
      for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
        Matcher heading = HEADING.matcher(each.next());
        if (heading.matches()) {
          long id = Long.parseLong(heading.group(1));
          understood |= id == Thread.currentThread().threadId();
          if (heading.group(3) != null && !known.contains(id) && names.size() < MOST_NAMES) {
            names.add((heading.group(2).isEmpty() ? "#" + id : heading.group(2)) + " (virtual)");
          }
        }
      }
    }
    return understood ? names : UNKNOWN;
  }
}
