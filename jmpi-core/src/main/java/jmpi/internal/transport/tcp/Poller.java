package jmpi.internal.transport.tcp;

import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which sockets a poll looks at. Selecting before reading costs a second system call for
 * each message, so the link that spoke last is simply read, and the selector is asked now and then.
 */
final class Poller {
  /** Between selections when they can only find new connections. */
  private static final long RARELY_NANOS = 200_000;

  /** Between selections when other links may speak. */
  private static final long OFTEN_NANOS = 1_500;

  /** The longest sleep while a dialer's clock runs. */
  private static final long DIALING_NANOS = 50_000_000;

  /** Reads in a row after which a link leaves the selector, whose callback slows each packet. */
  private static final int STREAK = 32;

  private final IoLoop loop;
  private final LongConsumer clock;
  private final ArrayDeque<TcpLink> writing = new ArrayDeque<>();
  private final ArrayDeque<TcpLink> dialing = new ArrayDeque<>();
  private @Nullable TcpLink latest;
  private int streak;
  private int openLinks;
  private long polls;
  private long selectedNanos = System.nanoTime() - RARELY_NANOS;

  /** After each selection {@code clock} gets the time before it, so that a pause fails nobody. */
  Poller(IoLoop loop, LongConsumer clock) {
    this.loop = loop;
    this.clock = clock;
  }

  boolean poll() {
    polls++;
    boolean any = write();
    TcpLink direct = latest;
    if (direct != null && direct.read()) {
      any = true;
      if (streak < STREAK && ++streak == STREAK) {
        direct.await(false, false);
      }
    }
    long now = System.nanoTime();
    boolean othersMaySpeak = openLinks > (direct == null ? 0 : 1);
    if (now - selectedNanos >= (othersMaySpeak ? OFTEN_NANOS : RARELY_NANOS)) {
      any |= loop.runReady();
      any |= tick(now);
      selectedNanos = System.nanoTime();
    }
    // What the sink offered meanwhile should not wait for a poll that may be far off.
    if (any) {
      write();
    }
    return any;
  }

  void park(long millis) {
    if (write()) {
      return;
    }
    endStreak();
    for (TcpLink link : writing) {
      link.await(true, true);
    }
    long nanos = TimeUnit.MILLISECONDS.toNanos(millis);
    long now = System.nanoTime();
    loop.awaitReady(dialing.isEmpty() ? nanos : Math.min(nanos, DIALING_NANOS));
    for (TcpLink link : writing) {
      link.await(true, false);
    }
    if (!dialing.isEmpty()) {
      // A wake may have cut the sleep short before it selected.
      loop.runReady();
    }
    tick(now);
    write();
  }

  long polls() {
    return polls;
  }

  void writing(TcpLink link) {
    writing.add(link);
  }

  void dialing(TcpLink link) {
    dialing.add(link);
  }

  void opened() {
    openLinks++;
  }

  void closed(TcpLink link) {
    openLinks--;
    if (latest == link) {
      latest = null;
    }
  }

  void readable(TcpLink link) {
    if (link != latest) {
      endStreak();
      latest = link;
    }
    link.read();
  }

  private void endStreak() {
    if (latest != null) {
      latest.await(true, false);
    }
    streak = 0;
  }

  /** Returns whether a link has written all that it held. */
  private boolean write() {
    boolean any = false;
    for (int left = writing.size(); left > 0; left--) {
      TcpLink link = writing.remove();
      if (link.write()) {
        any = true;
      } else {
        writing.add(link);
      }
    }
    return any;
  }

  private boolean tick(long now) {
    clock.accept(now);
    boolean any = false;
    for (int left = dialing.size(); left > 0; left--) {
      TcpLink link = dialing.remove();
      if (link.tickDialer(now)) {
        any = true;
      } else {
        dialing.add(link);
      }
    }
    return any;
  }
}
