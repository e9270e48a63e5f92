package jmpi.internal.transport;

import java.nio.channels.SelectableChannel;
import java.util.LinkedHashMap;
import java.util.Map;
import jmpi.internal.kernel.Parking;

/** A rank's place to sleep, which moves into TCP's selector if the rank comes to need TCP. */
public final class MovableParking implements Parking {
  private final Map<SelectableChannel, Runnable> watched = new LinkedHashMap<>();
  private volatile Parking current = new SelectorParking();
  private long longestMillis = Long.MAX_VALUE;

  /** For a transport that cannot wake a sleeper. The caller owns the engine. */
  public void limitSleeps(long millis) {
    longestMillis = millis;
  }

  /** The caller owns the engine, so nobody sleeps here. */
  public void moveTo(Parking next) {
    Parking old = current;
    current = next;
    for (Map.Entry<SelectableChannel, Runnable> watch : watched.entrySet()) {
      if (watch.getKey().isOpen()) {
        next.watch(watch.getKey(), watch.getValue());
      }
    }
    old.close();
  }

  @Override
  public void park(long millis) {
    current.park(Math.min(millis, longestMillis));
  }

  @Override
  public void wake() {
    current.wake();
  }

  @Override
  public void watch(SelectableChannel channel, Runnable drain) {
    watched.put(channel, drain);
    current.watch(channel, drain);
  }

  @Override
  public void close() {
    current.close();
  }
}
