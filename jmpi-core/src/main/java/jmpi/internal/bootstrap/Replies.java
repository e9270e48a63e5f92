package jmpi.internal.bootstrap;

import java.util.HashMap;
import java.util.Map;
import jmpi.internal.control.ToRank;

/**
 * Hands messages from the control thread to the callers that wait for them, each under a number.
 */
final class Replies {
  static final int WELCOME = -1;
  static final int ADDRESSES = -2;
  static final int ADMISSION = -3;

  private final Map<Integer, ToRank> arrived = new HashMap<>();
  private int questions;

  /** A number for a question, which its answer repeats. */
  synchronized int nextQuestion() {
    return questions++;
  }

  synchronized void put(int number, ToRank reply) {
    arrived.put(number, reply);
    notifyAll();
  }

  synchronized ToRank take(int number) {
    boolean interrupted = false;
    ToRank reply = arrived.remove(number);
    while (reply == null) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
      reply = arrived.remove(number);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return reply;
  }
}
