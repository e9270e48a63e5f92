package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue that is linked through its sends, so that any of them can leave it in constant time. */
final class SendQueue {
  @Nullable Send first;
  private @Nullable Send last;

  void add(Send send) {
    send.queue = this;
    send.previous = last;
    if (last == null) {
      first = send;
    } else {
      last.next = send;
    }
    last = send;
  }

  /** Returns whether the send was here. */
  @SuppressWarnings("ReferenceEquality")
  boolean remove(Send send) {
    if (send.queue != this) {
      return false;
    }
    if (send.previous == null) {
      first = send.next;
    } else {
      send.previous.next = send.next;
    }
    if (send.next == null) {
      last = send.previous;
    } else {
      send.next.previous = send.previous;
    }
    send.queue = null;
    send.previous = null;
    send.next = null;
    return true;
  }

  List<Send> all() {
    List<Send> all = new ArrayList<>();
    for (Send send = first; send != null; send = send.next) {
      all.add(send);
    }
    return all;
  }
}
