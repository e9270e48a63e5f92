package jmpi.internal.diagnosis;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists the threads of a JVM that bear on a deadlock, once a round for all ranks that share it. Any
 * thread counts unless it is known not to, since one too many only turns a verdict into a warning.
 */
final class ThreadCensus {
  private int round = -1;
  private List<SeenThread> threads = List.of();

  synchronized List<SeenThread> of(int wantedRound, boolean virtualToo) {
    if (wantedRound != round) {
      threads = take(virtualToo);
      round = wantedRound;
    }
    return threads;
  }

  private static List<SeenThread> take(boolean virtualToo) {
    Map<Long, Long> wakeups =
        ModuleLayer.boot().findModule("java.management").isPresent() ? wakeups() : Map.of();
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    List<SeenThread> seen = new ArrayList<>();
    stacks.forEach(
        (thread, stack) -> {
          long id = thread.threadId();
          long count = wakeups.getOrDefault(id, SeenThread.UNCOUNTED);
          seen.add(new SeenThread(id, thread.getName(), thread, stack, thread.getState(), count));
        });
    seen.removeIf(thread -> thread.isHarmless() && !thread.outlivesMain());
    seen.sort(Comparator.comparingLong(thread -> thread.id));
    if (virtualToo && VirtualThreads.mayExist(stacks.keySet())) {
      seen.addAll(VirtualThreads.someThatMatter());
    }
    return seen;
  }

  private static Map<Long, Long> wakeups() {
    Map<Long, Long> wakeups = new HashMap<>();
    for (ThreadInfo info : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0)) {
      // A thread that a debugger holds looks asleep though it has been woken.
      if (!info.isSuspended()) {
        wakeups.put(info.getThreadId(), info.getWaitedCount() + info.getBlockedCount());
      }
    }
    return wakeups;
  }
}
