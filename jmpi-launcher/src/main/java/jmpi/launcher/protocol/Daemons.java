package jmpi.launcher.protocol;

import java.io.Closeable;
import java.io.IOException;

/** Threads that serve a stream, and never keep a JVM alive. */
public final class Daemons {
  private Daemons() {}

  /** Work that an interrupt simply ends. */
  public interface Task {
    void run() throws InterruptedException;
  }

  public static Thread start(String name, Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                task.run();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            },
            name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Closes a stream or socket, which frees the thread that serves it. */
  public static void close(Closeable served) {
    try {
      served.close();
    } catch (IOException ignored) {
      // It is broken already, and its thread has seen that.
    }
  }
}
