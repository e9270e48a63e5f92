package jmpi.internal.kernel;

import java.util.Arrays;

/** Frames without payload that wait for room in a link. It grows, so they are never refused. */
final class ControlQueue {
  private static final int WORDS = 3;

  private long[] words = new long[4 * WORDS];
  private int head;
  private int tail;

  boolean isEmpty() {
    return head == tail;
  }

  void add(int kind, long first, long second) {
    if (tail == words.length) {
      words = Arrays.copyOfRange(words, head, head + Math.max(words.length, 2 * (tail - head)));
      tail -= head;
      head = 0;
    }
    words[tail++] = kind;
    words[tail++] = first;
    words[tail++] = second;
  }

  /** Offers frames until the link is full. Returns how many it took. */
  int writeTo(Link link) {
    int frames = 0;
    while (head < tail
        && link.offerHeader((int) words[head], 0, words[head + 1], words[head + 2])) {
      head += WORDS;
      frames++;
    }
    if (head == tail) {
      clear();
    }
    return frames;
  }

  void clear() {
    head = 0;
    tail = 0;
  }
}
