package jmpi.internal.bootstrap;

import java.util.HashMap;
import java.util.Map;
import jmpi.internal.control.FieldReader;

/** Hands frames from the control thread to the callers that wait for them, each under a number. */
final class Replies {
  static final int WELCOME = -1;
  static final int RANK_ADDRESSES = -2;
  static final int ADMISSION = -3;

  private final Map<Integer, FieldReader> arrived = new HashMap<>();
  private int questions;

  /** A number for a question, with which its answer begins. */
  synchronized int reserve() {
    return questions++;
  }

  synchronized void put(int slot, FieldReader body) {
    arrived.put(slot, body);
    notifyAll();
  }

  synchronized FieldReader take(int slot) {
    boolean interrupted = false;
    FieldReader body = arrived.remove(slot);
    while (body == null) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
      body = arrived.remove(slot);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return body;
  }
}
