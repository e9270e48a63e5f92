package jmpi.internal.bench.launch;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** An action that runs at the end of a block, or when a signal stops the JVM before that. */
final class Cleanup implements AutoCloseable {
  /** Ctrl-C reaches a child and this JVM together, but the JVM can be the slower to notice. */
  private static final Duration SIGNAL_LAG = Duration.ofMillis(100);

  private final Runnable action;
  private final Thread hook;

  Cleanup(Runnable action) {
    this.action = action;
    this.hook = new Thread(action);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      action.run();
      awaitHalt();
    }
  }

  /** Never returns if the JVM is being stopped, so that a child's death is not called a failure. */
  static void haltIfStopping() {
    LockSupport.parkNanos(SIGNAL_LAG.toNanos());
    new Cleanup(() -> {}).close();
  }

  @Override
  public void close() {
    action.run();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      awaitHalt();
    }
  }

  private static void awaitHalt() {
    while (true) {
      LockSupport.park();
    }
  }
}
