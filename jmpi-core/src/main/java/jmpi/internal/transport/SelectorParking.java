package jmpi.internal.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import jmpi.internal.kernel.Parking;
import org.jspecify.annotations.Nullable;

/** Where a rank without TCP sleeps. The selector is opened on first use, as most never need it. */
public final class SelectorParking implements Parking {
  private volatile @Nullable Selector selector;
  private volatile boolean woken;

  @Override
  public void park(long millis) {
    try {
      Selector open = selector();
      if (!woken) {
        open.select(key -> ((Runnable) key.attachment()).run(), millis);
      }
      woken = false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void wake() {
    woken = true;
    Selector open = selector;
    if (open != null) {
      open.wakeup();
    }
  }

  @Override
  public void watch(SelectableChannel channel, Runnable drain) {
    try {
      channel.register(selector(), SelectionKey.OP_READ, drain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Selector open = selector;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Selector selector() throws IOException {
    Selector open = selector;
    if (open == null) {
      open = Selector.open();
      selector = open;
    }
    return open;
  }
}
