package jmpi.internal.engine;

import jmpi.internal.datatype.View;
import jmpi.internal.observe.Observation;
import jmpi.internal.observe.Observer;
import jmpi.internal.transport.Link;

/** Tells an observer of each message that enters a link. */
final class ObservedLink implements Link {
  private final Link link;
  private final int peer;
  private final Observer observer;

  private ObservedLink(Link link, int peer, Observer observer) {
    this.link = link;
    this.peer = peer;
    this.observer = observer;
  }

  static Link of(Link link, int peer, Observation observer) {
    return new ObservedLink(link, peer, observer);
  }

  @Override
  public long offer(
      int kind, long context, long first, long second, View payload, long at, long bytes) {
    long taken = link.offer(kind, context, first, second, payload, at, bytes);
    boolean ofAnObserver = context < 0;
    if (taken != FULL && !ofAnObserver && Frames.hasEnvelope(kind)) {
      observer.sent(peer, Frames.messageBytes(kind, second));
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
