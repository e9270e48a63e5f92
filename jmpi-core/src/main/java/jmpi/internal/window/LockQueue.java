package jmpi.internal.window;

import java.util.ArrayDeque;
import java.util.function.IntConsumer;

/** The lock on one rank's memory. It goes in order of asking, so that no writer starves. */
final class LockQueue {
  private record LockRequest(int origin, boolean exclusive) {}

  private final ArrayDeque<LockRequest> waiting = new ArrayDeque<>();
  private final IntConsumer grant;
  private int holders;
  private boolean exclusive;

  LockQueue(IntConsumer grant) {
    this.grant = grant;
  }

  void ask(int origin, boolean wantsExclusive) {
    waiting.add(new LockRequest(origin, wantsExclusive));
    admit();
  }

  void release() {
    holders--;
    admit();
  }

  private void admit() {
    while (!waiting.isEmpty() && (holders == 0 || !(exclusive || waiting.element().exclusive()))) {
      LockRequest request = waiting.remove();
      holders++;
      exclusive = request.exclusive();
      grant.accept(request.origin());
    }
  }
}
