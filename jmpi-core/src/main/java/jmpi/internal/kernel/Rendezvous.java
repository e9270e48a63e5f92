package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sends that have asked one peer, and wait until it is clear to send, by handle. */
final class Rendezvous {
  private @Nullable Send[] sends = new Send[4];
  private int[] freeHandles = new int[4];
  private int freeCount;
  private int issued;

  boolean isEmpty() {
    return freeCount == issued;
  }

  void add(Send send) {
    if (freeCount > 0) {
      send.handle = freeHandles[--freeCount];
    } else {
      if (issued == Frames.MAX_HANDLES) {
        throw new IllegalStateException("more than " + issued + " sends to one peer are waiting");
      }
      if (issued == sends.length) {
        sends = Arrays.copyOf(sends, issued * 2);
        freeHandles = Arrays.copyOf(freeHandles, issued * 2);
      }
      send.handle = issued++;
    }
    sends[send.handle] = send;
  }

  boolean contains(Send send) {
    return send.handle < issued && sends[send.handle] == send;
  }

  Send remove(int handle) {
    Send send = Objects.requireNonNull(sends[handle], "a peer answered a send that is not waiting");
    sends[handle] = null;
    freeHandles[freeCount++] = handle;
    return send;
  }

  List<Send> all() {
    List<Send> all = new ArrayList<>();
    for (int handle = 0; handle < issued; handle++) {
      if (sends[handle] != null) {
        all.add(sends[handle]);
      }
    }
    return all;
  }

  List<Send> removeAll() {
    List<Send> all = all();
    all.forEach(send -> remove(send.handle));
    return all;
  }
}
