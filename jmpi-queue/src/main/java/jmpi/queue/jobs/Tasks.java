package jmpi.queue.jobs;

/** Work in the background, which ends quietly when it is interrupted. */
public final class Tasks {
  public interface Task {
    void run() throws InterruptedException;
  }

  private Tasks() {}

  public static Thread start(Task task) {
    return Thread.startVirtualThread(
        () -> {
          try {
            task.run();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
  }
}
