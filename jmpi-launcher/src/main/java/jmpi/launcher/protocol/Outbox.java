package jmpi.launcher.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.ControlMessage;
import org.jspecify.annotations.Nullable;

/** Writes messages on a thread of its own, so that a peer that stops reading stalls nobody. */
public final class Outbox {
  private static final int MAX_QUEUED_BYTES = 1 << 20;

  private final Queue<byte[]> queue = new ArrayDeque<>();
  private long queuedBytes;
  private boolean closed;

  /** Starts to write. The stream is closed after the last frame, or when it breaks. */
  public Thread drainTo(OutputStream out) {
    return Daemons.start(
        "jmpi-outbox",
        () -> {
          try (out) {
            for (byte[] frame = next(); frame != null; frame = next()) {
              out.write(frame);
              out.flush();
            }
          } catch (IOException e) {
            discard(); // Whoever reads from this peer reports the loss.
          }
        });
  }

  /** Queues a message, and never waits. */
  public void send(ControlMessage message) {
    send(ControlFrames.encode(message));
  }

  /** The same, for a message that has been encoded once for many. */
  public synchronized void send(byte[] frame) {
    if (!closed) {
      queue.add(frame);
      queuedBytes += frame.length;
      notifyAll();
    }
  }

  /** Queues a message once there is room, which slows a rank that prints faster than it is read. */
  public synchronized void sendInTurn(ControlMessage message) throws InterruptedException {
    while (queuedBytes > MAX_QUEUED_BYTES && !closed) {
      wait();
    }
    send(message);
  }

  /** Takes no more messages; those already queued are still written. */
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private synchronized void discard() {
    queue.clear();
    close();
  }

  private synchronized byte @Nullable [] next() throws InterruptedException {
    while (queue.isEmpty() && !closed) {
      wait();
    }
    byte[] frame = queue.poll();
    if (frame != null) {
      queuedBytes -= frame.length;
      notifyAll();
    }
    return frame;
  }
}
