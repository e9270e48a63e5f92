package jmpi.internal.observe;

import jmpi.internal.kernel.Frames;
import jmpi.internal.kernel.Link;
import jmpi.internal.kernel.Payload;

/** Tells an observer of each message that enters a link. */
record ObservedLink(Link link, int peer, Observer observer) implements Link {
  @Override
  public long offer(
      int kind, long context, long first, long second, Payload payload, long at, long bytes) {
    long taken = link.offer(kind, context, first, second, payload, at, bytes);
    long messageBytes = Frames.messageBytes(kind, second);
    boolean ofAnObserver = context < 0;
    if (taken != FULL && !ofAnObserver && messageBytes >= 0) {
      observer.sent(peer, messageBytes);
    }
    return taken;
  }

  @Override
  public int immediateBytes() {
    return link.immediateBytes();
  }

  @Override
  public boolean flush() {
    return link.flush();
  }

  @Override
  public boolean flushLazily() {
    return link.flushLazily();
  }

  @Override
  public boolean isDrained() {
    return link.isDrained();
  }
}
