package jmpi.internal.engine;

import java.util.ArrayList;
import java.util.List;

/** The outboxes that have something left to write, so that a poll visits no others. */
final class Backlog {
  private final List<Outbox> outboxes = new ArrayList<>();

  boolean isEmpty() {
    return outboxes.isEmpty();
  }

  void add(Outbox outbox) {
    outboxes.add(outbox);
  }

  /** Returns whether anything moved. */
  boolean pump() {
    boolean moved = false;
    for (int i = outboxes.size() - 1; i >= 0; i--) {
      Outbox outbox = outboxes.get(i);
      long before = outbox.activity();
      outbox.pump(false);
      moved |= outbox.activity() != before;
      if (outbox.hasCaughtUp()) {
        outboxes.set(i, outboxes.getLast());
        outboxes.removeLast();
      }
    }
    return moved;
  }
}
