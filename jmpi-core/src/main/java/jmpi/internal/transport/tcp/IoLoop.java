package jmpi.internal.transport.tcp;

import io.netty.channel.IoEvent;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.SelectableChannel;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An event loop over Netty's {@link IoHandler} that has no thread: it belongs to whichever thread
 * owns the rank's engine. Only {@link #wake} may be called by others.
 */
final class IoLoop implements AutoCloseable {
  private final IoHandler handler = Netty.newHandler();
  private final Turn turn = new Turn();
  private final ArrayDeque<Watch> ready = new ArrayDeque<>();
  private final AtomicBoolean woken = new AtomicBoolean();
  private volatile boolean sleeping;

  /** Runs {@code action} whenever a channel is ready for one of the operations. */
  Watch watch(SelectableChannel channel, NioIoOps operations, Runnable action) throws IOException {
    return new Watch(channel, operations, action);
  }

  /** Runs the actions of the channels that are ready now. Returns whether there were any. */
  boolean runReady() {
    select(0);
    return dispatch();
  }

  /** Like {@link #runReady}, but first sleeps until a channel is ready, a wake or an interrupt. */
  void awaitReady(long nanos) {
    long start = System.nanoTime();
    sleeping = true;
    try {
      long left = nanos;
      // Netty sleeps in whole milliseconds, and may come back early.
      while (!woken.getAndSet(false) && ready.isEmpty() && left > 0) {
        select(Math.max(left, 1_000_000));
        left = Thread.currentThread().isInterrupted() ? 0 : nanos - (System.nanoTime() - start);
      }
    } finally {
      sleeping = false;
    }
    dispatch();
  }

  /** Ends the current or the next {@link #awaitReady}. */
  void wake() {
    woken.set(true);
    if (sleeping) {
      handler.wakeup();
    }
  }

  @Override
  public void close() {
    handler.destroy();
  }

  /** Closes a channel that is of no more use, so that a failure to close it means nothing. */
  static void discard(Channel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      // The descriptor is released all the same.
    }
  }

  private void select(long nanos) {
    turn.nanos = nanos;
    turn.questions = 0;
    handler.run(turn);
  }

  /** Actions run outside Netty, which would log and swallow what they throw. */
  private boolean dispatch() {
    boolean any = !ready.isEmpty();
    for (Watch watch = ready.poll(); watch != null; watch = ready.poll()) {
      if (watch.registration.isValid()) {
        watch.action.run();
      }
    }
    return any;
  }

  /** One channel's place in the loop. */
  final class Watch implements NioIoHandle {
    private final SelectableChannel channel;
    private final IoRegistration registration;
    private NioIoOps operations = NioIoOps.NONE;
    private Runnable action;

    private Watch(SelectableChannel channel, NioIoOps operations, Runnable action)
        throws IOException {
      this.channel = channel;
      this.action = action;
      try {
        registration = handler.register(this);
      } catch (Exception e) {
        throw new IOException("cannot watch a channel: " + e, e);
      }
      await(operations);
    }

    void await(NioIoOps wanted) {
      if (wanted.value() != operations.value()) {
        operations = wanted;
        registration.submit(wanted);
      }
    }

    void redirect(Runnable newAction) {
      action = newAction;
    }

    @Override
    public SelectableChannel selectableChannel() {
      return channel;
    }

    @Override
    public void handle(IoRegistration unused, IoEvent event) {
      ready.add(this);
    }

    @Override
    public void close() {
      registration.cancel();
      discard(channel);
    }
  }

  /** The terms of one selection. */
  private static final class Turn implements IoHandlerContext {
    private long nanos;
    private int questions;

    /**
     * Netty asks twice before it sleeps and once after. A third yes would make it clear the
     * thread's interrupt flag, which belongs to the user.
     */
    @Override
    public boolean canBlock() {
      return questions++ < 2;
    }

    @Override
    public long delayNanos(long now) {
      return nanos;
    }

    @Override
    public long deadlineNanos() {
      return System.nanoTime() + nanos;
    }
  }
}
