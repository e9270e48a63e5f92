package jmpi.internal.diagnosis;

import jmpi.internal.bootstrap.ProcessTime;
import jmpi.internal.bootstrap.Snapshot;
import jmpi.internal.messaging.Endpoint;

/** Says, without any lock, whether a rank may be stuck and is worth the cost of a snapshot. */
public final class Pulse {
  private final Endpoint endpoint;
  private final Thread firstThread;
  private long lastNanos;
  private long lastCpuNanos = -1;

  /** The first thread is the one that called init. */
  public Pulse(Endpoint endpoint, Thread firstThread) {
    this.endpoint = endpoint;
    this.firstThread = firstThread;
  }

  /** The answer on {@link Snapshot#PULSE_TOPIC}. */
  public int take() {
    int waits = (int) endpoint.engine().waits() & (Integer.MAX_VALUE >> 1);
    if (endpoint.engine().isOwnerAsleep()) {
      return waits;
    }
    return restsOutside() ? Snapshot.AWAKE - 1 - waits : Snapshot.AWAKE;
  }

  /** It may be waiting for a future or for a thread that has died, or be kept alive by a pool. */
  private boolean restsOutside() {
    Thread.State state = firstThread.getState();
    if (state == Thread.State.RUNNABLE) {
      return false;
    }
    return state == Thread.State.TERMINATED
        || endpoint.isClosed()
        || endpoint.engine().hasUnattended()
        || (state != Thread.State.TIMED_WAITING && isProcessIdle());
  }

  /** Main waits just as well while a parallel stream or a pool does its work. */
  private boolean isProcessIdle() {
    long now = System.nanoTime();
    long cpu = ProcessTime.cpuNanos();
    boolean idle = lastCpuNanos >= 0 && ProcessTime.isIdle(cpu - lastCpuNanos, now - lastNanos);
    lastNanos = now;
    lastCpuNanos = cpu;
    return idle;
  }
}
