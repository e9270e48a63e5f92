package jmpi.launcher.agent;

import java.io.IOException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The one thread that touches an agent's state. Events after {@link #close} are dropped. */
final class EventLoop implements AutoCloseable {
  interface Event {
    void run() throws IOException;
  }

  private final Consumer<Throwable> onFailure;
  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1,
          Thread.ofPlatform().name("jmpi-agent").daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  EventLoop(Consumer<Throwable> onFailure) {
    this.onFailure = onFailure;
  }

  void post(Event event) {
    after(0, event);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Failures go to onFailure.
  void after(long millis, Event event) {
    thread.schedule(() -> run(event), millis, TimeUnit.MILLISECONDS);
  }

  private void run(Event event) {
    try {
      event.run();
    } catch (IOException | RuntimeException | Error e) {
      onFailure.accept(e);
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
