package jmpi.internal.window;

import java.util.ArrayDeque;
import java.util.function.IntConsumer;

/** The lock on one rank's memory. It goes in order of asking, so that no writer starves. */
final class LockQueue {
  private record Wish(int origin, boolean exclusive) {}

  private final ArrayDeque<Wish> waiting = new ArrayDeque<>();
  private final IntConsumer grant;
  private int holders;
  private boolean exclusive;

  LockQueue(IntConsumer grant) {
    this.grant = grant;
  }

  void ask(int origin, boolean wantsExclusive) {
    waiting.add(new Wish(origin, wantsExclusive));
    admit();
  }

  void release() {
    holders--;
    admit();
  }

  private void admit() {
    while (!waiting.isEmpty() && (holders == 0 || !(exclusive || waiting.element().exclusive()))) {
      Wish wish = waiting.remove();
      holders++;
      exclusive = wish.exclusive();
      grant.accept(wish.origin());
    }
  }
}
