package jmpi.internal.diagnosis;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.Snapshot.Activity;
import jmpi.internal.bootstrap.Snapshot.Stance;
import jmpi.internal.kernel.EngineState;
import jmpi.internal.observe.CallSite;
import org.jspecify.annotations.Nullable;

/** A thread at one moment, and what its stack says that it will do. */
final class SeenThread {
  /** The wakeups of a thread for which the JVM keeps no count. */
  static final long UNCOUNTED = -1;

  /** The library's threads that act only on a frame or at the job's end, or that only keep time. */
  private static final Pattern PASSIVE =
      Pattern.compile("jmpi-(progress-.*|control|keeper|exit|snapshot|watch|interval|port)");

  /** Its other threads. They are named in full, since a program's may begin with "jmpi-" too. */
  private static final Pattern WORKING = Pattern.compile("jmpi-(file|leaving|release)");

  private static final Pattern OF_THE_JVM =
      Pattern.compile(
          "Reference Handler|Finalizer|Signal Dispatcher|Notification Thread|Attach Listener"
              + "|DestroyJavaVM|Common-Cleaner|Cleaner-\\d+|JFR .*"
              + "|VirtualThread-.*|MasterPoller|SubPoller-\\d+|(Read|Write)-Poller");

  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String THREAD_RANK = "jmpi.internal.bootstrap.ThreadRank";

  final long id;

  /** Null for a virtual thread, which is known only from a dump. */
  final @Nullable Thread thread;

  final StackTraceElement[] stack;
  private final String name;
  private final Thread.State state;
  private final long wakeups;

  SeenThread(
      long id,
      String name,
      @Nullable Thread thread,
      StackTraceElement[] stack,
      Thread.State state,
      long wakeups) {
    this.id = id;
    this.name = name;
    this.thread = thread;
    this.stack = stack;
    this.state = state;
    this.wakeups = wakeups;
  }

  static boolean isTheLibrarys(String name) {
    return PASSIVE.matcher(name).matches() || WORKING.matcher(name).matches();
  }

  /** Whether it runs none of the program, and will wake none of it unless a message comes. */
  boolean isHarmless() {
    if (sleepsInKernel()) {
      return true; // The rank whose engine it sleeps in reports its wait.
    }
    if (runsProgram()) {
      return false;
    }
    if (isTheLibrarys(name)) {
      // A file's thread is at work exactly when the library is on its stack.
      return PASSIVE.matcher(name).matches() || !hasFrame(frame -> !isOfJdk(frame));
    }
    return OF_THE_JVM.matcher(name).matches()
        || outlivesMain()
        || innermostClass().startsWith(THREAD_RANK)
        || (thread != null && VirtualThreads.belongsToScheduler(thread));
  }

  /** Whether it is the thread that, once main has ended, waits for all that are no daemons. */
  boolean outlivesMain() {
    return name.equals("DestroyJavaVM")
        || (innermostClass().equals(THREAD_RANK)
            && !runsProgram()
            && calls("java.lang.Thread.join"));
  }

  boolean waitsForFuture() {
    return calls(CONCURRENT + "CompletableFuture.waitingGet");
  }

  Activity activity() {
    CallSite site = runsProgram() ? CallSite.of(stack) : new CallSite("", "");
    Stance stance = stance();
    return new Activity(
        (name.isEmpty() ? "#" + id : name) + (thread == null ? " (virtual)" : ""),
        site.call(),
        site.place(),
        stance,
        thread == null || thread.isDaemon(),
        stance == Stance.ACTIVE ? 0 : wakeups);
  }

  private Stance stance() {
    String innermost = innermostClass();
    // The library's other waits end from outside: by the launcher, a port or a disk.
    if (wakeups == UNCOUNTED || !(innermost.isEmpty() || CallSite.isProgram(innermost))) {
      return Stance.ACTIVE;
    }
    return switch (state) {
      case WAITING, BLOCKED -> Stance.DORMANT;
      case TIMED_WAITING -> stanceInTimedWait();
      default -> Stance.ACTIVE;
    };
  }

  /** The JDK has a few timed waits after which a thread only waits again, or ends. */
  private Stance stanceInTimedWait() {
    if (calls(stack, method -> method.startsWith(CONCURRENT) && method.endsWith(".close"))) {
      return Stance.DORMANT;
    }
    boolean idleInPool =
        calls(CONCURRENT + "ForkJoinPool.awaitWork")
            || (calls(CONCURRENT + "ThreadPoolExecutor.getTask")
                && innermostClass().isEmpty()
                && !hasFrame(frame -> frame.getClassName().contains("Delay")));
    return idleInPool ? Stance.EXPIRING : Stance.ACTIVE;
  }

  private boolean sleepsInKernel() {
    String kernel = EngineState.class.getPackageName() + ".";
    return hasFrame(frame -> frame.getClassName().startsWith(kernel))
        && !CallSite.isProgram(innermostClass())
        && (state != Thread.State.RUNNABLE || stack[0].isNativeMethod());
  }

  private boolean runsProgram() {
    return hasFrame(frame -> CallSite.isProgram(frame.getClassName()));
  }

  private String innermostClass() {
    return innermostClass(stack);
  }

  /** The class nearest to the top of a stack that is not the JDK's, or empty. */
  static String innermostClass(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .filter(frame -> !isOfJdk(frame))
        .findFirst()
        .map(StackTraceElement::getClassName)
        .orElse("");
  }

  private boolean calls(String method) {
    return calls(stack, method::equals);
  }

  /** Whether a JDK's method, named with its class, is above all frames that are not the JDK's. */
  static boolean calls(StackTraceElement[] stack, Predicate<String> method) {
    return Arrays.stream(stack)
        .takeWhile(SeenThread::isOfJdk)
        .anyMatch(frame -> method.test(frame.getClassName() + "." + frame.getMethodName()));
  }

  private boolean hasFrame(Predicate<StackTraceElement> test) {
    return Arrays.stream(stack).anyMatch(test);
  }

  private static boolean isOfJdk(StackTraceElement frame) {
    return Stream.of("java.", "jdk.", "sun.", "com.sun.")
        .anyMatch(frame.getClassName()::startsWith);
  }
}
