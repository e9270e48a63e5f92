package jmpi.internal.bootstrap;

import java.time.Duration;

/** Tells a process that works from one that only waits. */
public final class ProcessTime {
  private ProcessTime() {}

  /** The processor time that all of this process's threads have used. */
  public static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  /** Whether so much processor time is no more than polling and compiling take in such a span. */
  public static boolean isIdle(long cpuNanos, long spanNanos) {
    return cpuNanos < spanNanos / 4;
  }
}
