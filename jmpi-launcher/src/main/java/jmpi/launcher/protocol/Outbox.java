package jmpi.launcher.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import jmpi.internal.bootstrap.Frame;
import org.jspecify.annotations.Nullable;

/** Writes frames on a thread of its own, so that a peer that stops reading stalls nobody. */
public final class Outbox {
  private static final int MAX_QUEUED_BYTES = 1 << 20;

  private final Queue<Frame> queue = new ArrayDeque<>();
  private long queuedBytes;
  private boolean closed;

  /** Starts to write. The stream is closed after the last frame, or when it breaks. */
  public Thread drainTo(OutputStream out) {
    return Daemons.start(
        "jmpi-outbox",
        () -> {
          try (out) {
            for (Frame frame = next(); frame != null; frame = next()) {
              frame.write(out);
            }
          } catch (IOException e) {
            discard(); // Whoever reads from this peer reports the loss.
          }
        });
  }

  /** Queues a frame, and never waits. */
  public synchronized void send(Frame frame) {
    if (!closed) {
      queue.add(frame);
      queuedBytes += frame.body().length;
      notifyAll();
    }
  }

  /** Queues a frame once there is room, which slows a rank that prints faster than it is read. */
  public synchronized void sendInTurn(Frame frame) throws InterruptedException {
    while (queuedBytes > MAX_QUEUED_BYTES && !closed) {
      wait();
    }
    send(frame);
  }

  /** Takes no more frames; those already queued are still written. */
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private synchronized void discard() {
    queue.clear();
    close();
  }

  private synchronized @Nullable Frame next() throws InterruptedException {
    while (queue.isEmpty() && !closed) {
      wait();
    }
    Frame frame = queue.poll();
    if (frame != null) {
      queuedBytes -= frame.body().length;
      notifyAll();
    }
    return frame;
  }
}
