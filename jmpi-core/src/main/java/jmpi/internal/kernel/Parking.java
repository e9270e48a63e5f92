package jmpi.internal.kernel;

import java.nio.channels.SelectableChannel;

/** The one place where a rank sleeps, whichever transport is to wake it. */
public interface Parking extends AutoCloseable {
  /** Sleeps until woken, or for about this long. The caller owns the engine, uninterrupted. */
  void park(long millis);

  /** Ends the current or the next {@link #park}. Any thread may call it. */
  void wake();

  /** Also wakes when a non-blocking channel is readable, and then runs {@code drain}. */
  void watch(SelectableChannel channel, Runnable drain);

  @Override
  void close();
}
