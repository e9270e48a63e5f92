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
import java.util.stream.Stream;

/** Lists virtual threads, which the JDK shows only in a thread dump that it writes to a file. */
final class VirtualThreads {
  private static final int KNOWN_RELEASE = 25;
  private static final int MOST_THREADS = 8;
  private static final Pattern HEADING =
      Pattern.compile("#(\\d+) \"(.*)\"( virtual)? ([A-Z_]+) .*");
  private static final Pattern FRAME =
      Pattern.compile(" +at (?:[^(]*/)?([^/(]+)\\.([^.(]+)\\(([^:)]*):?(\\d*)\\)");

  private static final List<SeenThread> UNKNOWN =
      List.of(
          new SeenThread(
              0,
              "any that cannot be listed",
              null,
              new StackTraceElement[0],
              Thread.State.RUNNABLE,
              SeenThread.UNCOUNTED));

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

  /** A few that are not harmless, if there are any. */
  static List<SeenThread> someThatMatter() {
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
        return read(dump);
      } finally {
        Files.deleteIfExists(dump);
        Files.delete(folder);
      }
    } catch (IOException | RuntimeException e) {
      return UNKNOWN;
    }
  }

  private static List<SeenThread> read(Path dump) throws IOException {
    List<SeenThread> threads = new ArrayList<>();
    boolean understood = false;
    try (Stream<String> all = Files.lines(dump, StandardCharsets.UTF_8)) {
      for (Iterator<String> lines = all.iterator(); lines.hasNext(); ) {
        Matcher heading = HEADING.matcher(lines.next());
        if (heading.matches()) {
          long id = Long.parseLong(heading.group(1));
          understood |= id == Thread.currentThread().threadId();
          if (heading.group(3) != null && threads.size() < MOST_THREADS) {
            Thread.State state = Thread.State.valueOf(heading.group(4));
            SeenThread thread =
                new SeenThread(
                    id, heading.group(2), null, stack(lines), state, SeenThread.UNCOUNTED);
            if (!thread.isHarmless()) {
              threads.add(thread);
            }
          }
        }
      }
    }
    return understood ? threads : UNKNOWN;
  }

  /** Reads up to the blank line that ends a thread. */
  private static StackTraceElement[] stack(Iterator<String> lines) {
    List<StackTraceElement> stack = new ArrayList<>();
    for (String line = lines.next(); !line.isEmpty(); line = lines.next()) {
      Matcher frame = FRAME.matcher(line);
      if (frame.matches()) {
        int number = frame.group(4).isEmpty() ? -1 : Integer.parseInt(frame.group(4));
        stack.add(new StackTraceElement(frame.group(1), frame.group(2), frame.group(3), number));
      }
    }
    return stack.toArray(new StackTraceElement[0]);
  }
}
