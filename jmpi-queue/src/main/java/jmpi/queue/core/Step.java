package jmpi.queue.core;

import java.util.ArrayList;
import java.util.List;

/** The changes of one moment, each of which is applied as soon as it is decided. */
final class Step {
  final long now;
  final List<Change> changes = new ArrayList<>();

  /** The earliest time that {@link #hasCome} was asked about in vain. */
  long due = Long.MAX_VALUE;

  private final QueueState state;

  Step(QueueState state, long now) {
    this.state = state;
    this.now = now;
  }

  void add(Change change) {
    state.apply(change, now);
    changes.add(change);
  }

  /** Whether that time has come. If not, the scheduler asks to be called again by then. */
  boolean hasCome(long time) {
    if (time > now) {
      due = Math.min(due, time);
    }
    return time <= now;
  }
}
