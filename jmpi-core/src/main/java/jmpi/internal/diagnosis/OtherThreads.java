package jmpi.internal.diagnosis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.ThreadRanks;
import jmpi.internal.observe.CallSite;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads that might yet end a rank's wait. Any thread counts unless it is known to run
 * none of the program, since one too many only turns a verdict into a warning.
 */
final class OtherThreads {
  static final String INSPECTOR = "jmpi-snapshot";

  /** The library's threads that act only on a frame, or at the end of the job. */
  private static final Pattern PASSIVE =
      Pattern.compile("jmpi-(standby-.*|control|keeper|exit|snapshot)");

  /** Its other threads. They are named in full, since a program's may begin with "jmpi-" too. */
  private static final Pattern ACTIVE = Pattern.compile("jmpi-(file|leaving|port|release)");

  private static final Pattern OF_THE_JVM =
      Pattern.compile(
          "Reference Handler|Finalizer|Signal Dispatcher|Notification Thread|Attach Listener"
              + "|DestroyJavaVM|Common-Cleaner|Cleaner-\\d+|JFR .*"
              + "|VirtualThread-.*|MasterPoller|(Read|Write)-Poller");

  private OtherThreads() {}

  /**
   * The threads other than those that wait.
   *
   * @param programs the loader of this rank's classes, which tells apart ranks that share a JVM
   */
  static List<Activity> beside(
      Set<Thread> waiting, @Nullable ClassLoader programs, boolean virtualToo) {
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    List<Activity> others = new ArrayList<>();
    stacks.keySet().stream()
        .filter(thread -> !waiting.contains(thread) && !isAnotherRanks(thread, programs))
        .sorted(Comparator.comparingLong(Thread::threadId))
        .forEach(
            thread ->
                activityOf(thread, Objects.requireNonNull(stacks.get(thread)))
                    .ifPresent(others::add));
    if (virtualToo && !waiting.isEmpty() && VirtualThreads.mayExist(stacks.keySet())) {
      VirtualThreads.namesBeside(waiting).forEach(name -> others.add(new Activity(name, "", "")));
    }
    return others;
  }

  static boolean isTheLibrarys(Thread thread) {
    return PASSIVE.matcher(thread.getName()).matches()
        || ACTIVE.matcher(thread.getName()).matches();
  }

  static String nameOf(Thread thread) {
    return thread.getName().isEmpty() ? "#" + thread.threadId() : thread.getName();
  }

  private static Optional<Activity> activityOf(Thread thread, StackTraceElement[] stack) {
    if (isHarmless(thread, stack)) {
      return Optional.empty();
    }
    CallSite site = CallSite.of(stack);
    return Optional.of(
        runsProgram(stack)
            ? new Activity(nameOf(thread), site.call(), site.place())
            : new Activity(nameOf(thread), "", ""));
  }

  private static boolean isHarmless(Thread thread, StackTraceElement[] stack) {
    if (runsProgram(stack)) {
      return false;
    }
    if (isTheLibrarys(thread)) {
      // A file's thread is at work exactly when the library is on its stack.
      return PASSIVE.matcher(thread.getName()).matches()
          || Arrays.stream(stack).noneMatch(frame -> frame.getClassName().startsWith("jmpi."));
    }
    boolean startedTheRanks =
        stack.length > 0
            && stack[stack.length - 1].getClassName().equals(ThreadRanks.class.getName());
    return startedTheRanks
        || OF_THE_JVM.matcher(thread.getName()).matches()
        || VirtualThreads.belongsToScheduler(thread);
  }

  private static boolean runsProgram(StackTraceElement[] stack) {
    return Arrays.stream(stack).anyMatch(frame -> CallSite.isProgram(frame.getClassName()));
  }

  private static boolean isAnotherRanks(Thread thread, @Nullable ClassLoader programs) {
    // The common pool's timer serves all ranks, but has the loader of the first that used it.
    return !thread.getName().startsWith("ForkJoinPool.commonPool-")
        && ThreadRanks.areOfDifferentRanks(thread.getContextClassLoader(), programs);
  }
}
